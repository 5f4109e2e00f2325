# R's vectors to and from Arrow's, paired as SparkR pairs R's types and Spark's. Workers run this file too.

one_array <- function(values) {
  if (!inherits(values, "ChunkedArray")) {
    values
  } else if (values$num_chunks == 1L) {
    values$chunk(0L)
  } else {
    do.call(arrow::concat_arrays, c(values$chunks, type = values$type))
  }
}

# Arrow's lazy vectors would make the user's code pay, element by element, for what is copied here at once.
plain_vector <- function(values) {
  previous <- options(arrow.use_altrep = FALSE, arrow.use_threads = FALSE)
  on.exit(options(previous))
  values$as_vector()
}

from_arrow <- function(values) {
  switch(class(values$type)[[1L]],
    Int64 = plain_vector(values$cast(arrow::float64(), safe = FALSE)),
    # Through text, 0.1 becomes the double that R reads 0.1 as.
    Decimal128Type = plain_vector(values$cast(arrow::utf8())$cast(arrow::float64())),
    # A timestamp with no zone shows its own clock time only in UTC.
    Timestamp = .POSIXct(from_arrow(values$cast(arrow::int64())) / 1e6, if (!has_zone(values$type)) "UTC"),
    DurationType = .difftime(from_arrow(values$cast(arrow::int64())) / 1e6, "secs"),
    Time64 = .difftime(from_arrow(values$cast(arrow::int64())) / 1e9, "secs"),
    Null = rep(NA, values$length()),
    Binary = with_nulls(`attributes<-`(plain_vector(values), NULL), values),
    ListType = with_nulls(arrays_from_arrow(values), values),
    MapType = with_nulls(maps_from_arrow(one_array(values)), values),
    StructType = with_nulls(structs_from_arrow(one_array(values)), values),
    plain_vector(values)
  )
}

has_zone <- function(type) nzchar(type$timezone())

with_nulls <- function(cells, values) {
  if (values$null_count > 0) cells[plain_vector(arrow::call_function("is_null", values))] <- NA
  cells
}

# Cuts `elements`, which are those of all of `lists` in a row, into one list for each.
cut_elements <- function(elements, lists) {
  sizes <- plain_vector(arrow::call_function("list_value_length", lists))
  sizes[is.na(sizes)] <- 0L
  owners <- structure(rep.int(seq_along(sizes), sizes), levels = as.character(seq_along(sizes)), class = "factor")
  unname(split(elements, owners))
}

arrays_from_arrow <- function(values) {
  cut_elements(as.list(from_arrow(arrow::call_function("list_flatten", values))), values)
}

maps_from_arrow <- function(values) {
  lists <- values$cast(arrow::list_of(arrow::struct(key = values$type$key_type, value = values$type$item_type)))
  entries <- lapply(arrow::call_function("list_flatten", lists)$Flatten(), from_arrow)
  keys <- entries[[1L]]
  names <- if (is.double(keys) && !is.object(keys)) {
    trimws(formatC(keys, digits = 17, format = "fg"))
  } else {
    as.character(keys)
  }
  lapply(cut_elements(structure(as.list(entries[[2L]]), names = names), lists), list2env, parent = emptyenv())
}

structs_from_arrow <- function(values) {
  members <- structure(lapply(values$Flatten(), from_arrow), names = names(values$type))
  count <- values$length()
  lapply(seq_len(count), function(row) structure(lapply(members, `[[`, row), class = "struct"))
}

table_to_frame <- function(table) {
  new_frame(structure(lapply(table$columns, from_arrow), names = names(table)), table$num_rows)
}

new_frame <- function(columns, rows = if (length(columns)) length(columns[[1L]]) else 0L) {
  structure(columns, class = "data.frame", row.names = .set_row_names(rows))
}

# The columns of several data frames, or lists of columns, joined by position.
bind_columns <- function(pieces) {
  if (length(pieces) == 1L) {
    return(pieces[[1L]])
  }
  first <- unclass(pieces[[1L]])
  columns <- lapply(seq_along(first), function(position) {
    parts <- lapply(pieces, .subset2, position)
    if (any(vapply(parts, is.object, NA))) bind_objects(parts) else unlist(parts, FALSE, FALSE)
  })
  structure(columns, names = names(first))
}

# `c` follows the class of its first argument, which a bare NA does not have.
bind_objects <- function(parts) {
  parts <- lapply(parts, plain_column)
  model <- Find(is.object, parts)
  do.call(c, c(if (!is.null(model)) list(model[0L]), parts))
}

bind_frames <- function(frames) {
  if (length(frames)) do.call(rbind, c(frames, make.row.names = FALSE)) else data.frame()
}

plain_column <- function(values) {
  if (inherits(values, "AsIs")) oldClass(values) <- setdiff(oldClass(values), "AsIs")
  if (is.factor(values)) {
    as.character(values)
  } else if (inherits(values, "POSIXlt")) {
    as.POSIXct(values)
  } else {
    values
  }
}

# A record batch of `schema`, whose fields take the columns by position.
columns_to_arrow <- function(columns, schema) {
  arrays <- Map(column_to_arrow, unname(as.list(columns)), schema$fields)
  do.call(arrow::record_batch, structure(arrays, names = paste0("_", seq_along(arrays))))
}

column_to_arrow <- function(values, field) {
  converted <- tryCatch(to_arrow(plain_column(values), field$type), error = function(error) {
    stop("The column `", field$name, "` does not fit its type: ", conditionMessage(error), call. = FALSE)
  })
  if (!field$nullable && converted$null_count > 0) {
    stop("The column `", field$name, "` holds NA, but its schema allows none.", call. = FALSE)
  }
  converted
}

to_arrow <- function(values, type) {
  kind <- class(type)[[1L]]
  if (kind == "StructType" && !is.data.frame(values) && any(absent <- vapply(values, is_missing, NA))) {
    positions <- replace(cumsum(!absent) - 1L, absent, NA)
    return(to_arrow(values[!absent], type)$Take(arrow::Array$create(positions)))
  }
  if (kind == "Utf8" && is.character(values) && is.null(dim(values)) && l10n_info()[["UTF-8"]]) {
    # Arrow checks the text faster than R does, and leaves a lazy vector as it is.
    text <- arrow::Array$create(values, type = type)
    return(tryCatch(text$View(arrow::binary())$cast(type), error = function(error) invalid_text()))
  }
  arrow::Array$create(shaped(values, type), type = type)
}

is_missing <- function(cell) {
  is.null(cell) || (is.atomic(cell) && length(cell) == 1L && is.na(cell))
}

# The values in the form from which Arrow builds an array of `type`.
shaped <- function(values, type) {
  cells <- function(shape) lapply(unname(values), function(cell) if (!is_missing(cell)) shape(cell))
  switch(class(type)[[1L]],
    Binary = cells(function(cell) if (is.raw(cell)) cell else misfit(cell, type)),
    ListType = cells(function(cell) shaped(plain_column(cell), type$value_type)),
    MapType = cells(function(cell) shaped_map(as.list(cell, all.names = TRUE, sorted = TRUE), type)),
    StructType = shaped_structs(values, type),
    shaped_scalars(if (is.list(values)) unboxed(values) else values, type)
  )
}

shaped_map <- function(entries, type) {
  keys <- as.character(names(entries))
  if (!inherits(type$key_type, "Utf8")) keys <- plain_vector(arrow::Array$create(keys)$cast(type$key_type))
  new_frame(list(key = shaped(keys, type$key_type), value = shaped(unname(entries), type$item_type)))
}

shaped_structs <- function(values, type) {
  fields <- type$fields()
  if (is.data.frame(values)) {
    widths <- length(values)
  } else if (any(vapply(values, is_missing, NA))) {
    stop("Vonk does not support a missing struct inside another value from R yet.")
  } else {
    widths <- lengths(values)
  }
  if (any(widths != length(fields))) stop("a struct has not the ", length(fields), " members that its type has.")
  members <- lapply(seq_along(fields), function(position) {
    member <- if (is.data.frame(values)) plain_column(values[[position]]) else lapply(values, `[[`, position)
    shaped(member, fields[[position]]$type)
  })
  new_frame(structure(members, names = names(type)), NROW(values))
}

# A list of single values as a vector.
unboxed <- function(cells) {
  cells[vapply(cells, is.null, NA)] <- NA
  if (any(lengths(cells) != 1L)) stop("it holds several values in one cell.")
  if (length(cells)) bind_objects(unname(cells)) else logical()
}

shaped_scalars <- function(values, type) {
  if (NCOL(values) != 1L) misfit(values, type)
  if (!is.null(dim(values))) values <- as.vector(values)
  # R's bare NA is a logical, and stands for a missing value of any type.
  blank <- is.logical(values) && all(is.na(values))
  expect <- function(fits) if (!fits && !blank) misfit(values, type)
  switch(class(type)[[1L]],
    Boolean = expect(is.logical(values)),
    Null = expect(FALSE),
    Utf8 = {
      expect(is.character(values))
      values <- utf8(as.character(values))
    },
    Date32 = {
      expect(inherits(values, "Date"))
      values <- .Date(floor(as.double(values)))
    },
    Timestamp = {
      expect(inherits(values, "POSIXct"))
      if (!has_zone(type)) values <- clock_seconds(as.POSIXlt(values))
      # Arrow cuts off what is below a microsecond, and a double is often just under the instant that it stands for.
      values <- .POSIXct((round(as.double(values) * 1e6) + sign(as.double(values)) / 4) / 1e6, "UTC")
    },
    DurationType = ,
    Time64 = expect(inherits(values, "difftime")),
    {
      expect(is.numeric(values))
      if (blank) values <- as.double(values)
      if (is.double(values) && grepl("^int", type$name) && any(values != trunc(values), na.rm = TRUE)) {
        stop("it holds fractions.")
      }
      # As in SparkR, NaN is a missing value.
      if (is.double(values) && anyNA(values)) values[is.na(values)] <- NA
    }
  )
  values
}

clock_seconds <- function(time) {
  as.double(as.Date(time)) * 86400 + time$hour * 3600 + time$min * 60 + time$sec
}

misfit <- function(values, type) {
  stop("it holds ", class(values)[[1L]], " values, and not ", type$ToString(), ".")
}

# Text as UTF-8. In the C locale of a container or a cron job, R does not know that it is UTF-8 already.
utf8 <- function(text) {
  if (!l10n_info()[["UTF-8"]] && !l10n_info()[["Latin-1"]]) {
    Encoding(text)[Encoding(text) == "unknown" & validUTF8(text)] <- "UTF-8"
  }
  invalid <- which(!validUTF8(text))
  if (length(invalid) && !l10n_info()[["Latin-1"]] && any(Encoding(text[invalid]) != "latin1")) invalid_text()
  enc2utf8(text)
}

invalid_text <- function() {
  stop("Some text is not valid UTF-8. Name its encoding where it is read, or convert it with iconv().", call. = FALSE)
}
