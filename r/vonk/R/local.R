# From R's data to a SparkDataFrame.

createDataFrame <- function(data, schema = NULL, samplingRatio = 1, numPartitions = NULL) {
  active_session()
  columns <- if (is.data.frame(data)) as.list(data) else columns_of_rows(data)
  # A schema is a structType, DDL, or only the names.
  typed <- inherits(schema, "structType") || (is.character(schema) && isTRUE(grepl("\\S\\s+\\S", schema)))
  if (typed) {
    declared <- describe_schema(schema)
    names <- declared$names
    fields <- read_arrow(declared$arrow)$schema
    if (!length(columns)) columns <- rep(list(logical()), length(names))
  } else {
    names <- column_names(if (is.null(schema)) names(columns) else unlist(schema), length(columns))
  }
  if (length(names) != length(columns) || !length(columns)) {
    stop("The data has ", length(columns), " columns, and its schema has ", length(names), ".", call. = FALSE)
  }
  if (!typed) {
    field <- function(name, values) arrow::field(name, infer_type(values, name))
    fields <- arrow::schema(unname(Map(field, names, columns)))
  }
  batch <- columns_to_arrow(columns, fields)
  # As in SparkR, the rows are one partition unless more are asked for, and then consecutive ones stay together.
  count <- max(1, min(numPartitions, batch$num_rows, if (is.null(numPartitions)) 1))
  bounds <- floor(0:count * as.double(batch$num_rows) / count)
  partitions <- lapply(seq_len(count), function(i) uploaded(batch, bounds[[i]], bounds[[i + 1L]]))
  new_dataframe(relation("to_df", input = union_of(partitions), column_names = names))
}

as.DataFrame <- createDataFrame

uploaded <- function(batch, from, to) {
  keys <- each_stream(batch, function(...) strings_in(request("upload", ...)$T[[1L]]), from, to)
  rows <- relation("chunked_cached_local_relation", dataHashes = keys)
  relation("repartition", input = rows, num_partitions = 1L, shuffle = FALSE)
}

columns_of_rows <- function(rows) {
  if (!is.list(rows)) {
    stop("createDataFrame takes a data.frame or a list of rows, and not a ", class(rows)[[1L]], ".", call. = FALSE)
  }
  if (!length(rows)) {
    return(list())
  }
  if (any(lengths(rows) != length(rows[[1L]]))) stop("The rows differ in length.", call. = FALSE)
  structure(lapply(seq_along(rows[[1L]]), function(position) lapply(rows, `[[`, position)), names = names(rows[[1L]]))
}

column_names <- function(names, count) {
  if (is.null(names)) {
    return(sprintf("_%d", seq_len(count)))
  }
  plain <- gsub(".", "_", names, fixed = TRUE)
  for (i in which(plain != names)) {
    warning("The column ", names[[i]], " is called ", plain[[i]], ", as a dot has a meaning in SQL.", call. = FALSE)
  }
  plain
}

infer_type <- function(values, name) {
  values <- plain_column(values)
  if (is.data.frame(values)) {
    return(do.call(arrow::struct, lapply(values, infer_type, name)))
  }
  if (is.list(values)) {
    return(infer_cells(Filter(Negate(is_missing), unname(values)), name))
  }
  switch(c(intersect(class(values), c("Date", "POSIXct", "difftime", "integer64")), typeof(values))[[1L]],
    logical = arrow::boolean(),
    integer = arrow::int32(),
    integer64 = arrow::int64(),
    double = arrow::float64(),
    character = arrow::utf8(),
    Date = arrow::date32(),
    POSIXct = arrow::timestamp("us", "UTC"),
    difftime = arrow::duration("us"),
    stop("Spark has no type for the ", class(values)[[1L]], " values of `", name, "`.", call. = FALSE)
  )
}

# The one type of the cells of a list column. As in SparkR, an environment is a map.
infer_cells <- function(cells, name) {
  if (!length(cells)) {
    return(arrow::boolean())
  }
  inner <- function() infer_type(unlist(lapply(cells, as.list), recursive = FALSE, use.names = FALSE) %or% list(), name)
  first <- cells[[1L]]
  if (is.raw(first)) {
    arrow::binary()
  } else if (is.environment(first)) {
    arrow::map_of(arrow::utf8(), inner())
  } else if (inherits(first, "struct")) {
    do.call(arrow::struct, lapply(columns_of_rows(cells), infer_type, name))
  } else if (any(vapply(cells, is.list, NA)) || any(lengths(cells) != 1L)) {
    arrow::list_of(inner())
  } else {
    infer_type(unboxed(cells), name)
  }
}

`%or%` <- function(value, otherwise) if (is.null(value)) otherwise else value

listToStruct <- function(list) {
  stopifnot(is.list(list), !is.null(names(list)))
  structure(list, class = "struct")
}
