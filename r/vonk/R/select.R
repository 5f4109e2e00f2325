# The verbs that choose, add and rename columns.

# A column of this very DataFrame, which a join can tell from the other side's.
own_column <- function(x, which) {
  stopifnot(length(which) == 1L)
  name <- if (is.numeric(which)) columns(x)[[which]] else which
  named_column(name, part(x, "id"), if (name %in% columns(x)) quoted(name) else name)
}

`$.SparkDataFrame` <- function(x, name) own_column(x, name)

`[[.SparkDataFrame` <- function(x, i) own_column(x, i)

`[[<-.SparkDataFrame` <- function(x, i, value) {
  name <- if (is.numeric(i)) columns(x)[[i]] else i
  if (is.null(value)) drop(x, name) else withColumn(x, name, value)
}

`$<-.SparkDataFrame` <- function(x, name, value) `[[<-.SparkDataFrame`(x, name, value)

`[.SparkDataFrame` <- function(x, i, j, ..., drop = FALSE) {
  if (!missing(i)) {
    if (!is_column(i)) stop("Rows are chosen by a condition on columns, as in df[df$age > 21, ].", call. = FALSE)
    x <- filter(x, i)
  }
  if (missing(j)) {
    return(x)
  }
  if (is.numeric(j) || is.logical(j)) j <- quoted(columns(x)[j])
  chosen <- select(x, j)
  if (drop && ncol(chosen) == 1L) chosen[[1L]] else chosen
}

subset.SparkDataFrame <- function(x, subset, select, drop = FALSE, ...) {
  if (!missing(subset)) x <- x[subset, ]
  if (missing(select)) x else x[, select, drop = drop]
}

with.SparkDataFrame <- function(data, expr, ...) {
  names <- structure(columns(data), names = columns(data))
  eval(substitute(expr), lapply(names, own_column, x = data), parent.frame())
}

select <- function(x, col, ...) {
  verb(x, "project", expressions = bytes_of(as_columns(list(col, ...))))
}

selectExpr <- function(x, expr, ...) {
  select(x, lapply(unlist(list(expr, ...)), parsed))
}

withColumn <- function(x, colName, col) {
  with_columns(x, structure(list(col), names = colName))
}

with_columns <- function(x, values) {
  named <- function(value, name) {
    if (!is_column(value) && !is.raw(value) && length(value) > 1L) {
      stop("The new column `", name, "` must be a Column or one value.", call. = FALSE)
    }
    proto("alias", expr = part(lit(value), "bytes"), name = name)
  }
  verb(x, "with_columns", aliases = Map(named, values, names(values)))
}

mutate <- function(.data, ...) {
  values <- list(...)
  written <- vapply(eval(substitute(alist(...))), deparse1, "")
  names(values) <- if (is.null(names(values))) written else base::ifelse(nzchar(names(values)), names(values), written)
  with_columns(.data, values[!duplicated(names(values), fromLast = TRUE)])
}

transform.SparkDataFrame <- function(`_data`, ...) mutate(`_data`, ...)

withColumnRenamed <- function(x, existingCol, newCol) {
  verb(x, "with_columns_renamed", renames = proto("Pair", first = existingCol, second = newCol))
}

rename <- function(x, ...) {
  old <- vapply(as_columns(list(...)), function(column) c(part(column, "name"), NA_character_)[[1L]], "")
  positions <- match(old, columns(x))
  if (anyNA(positions) || length(...names()) != length(old) || !all(nzchar(...names()))) {
    stop("rename takes columns of the DataFrame under their new names, as in rename(df, new = df$old).", call. = FALSE)
  }
  `names<-`(x, replace(columns(x), positions, ...names()))
}

`names<-.SparkDataFrame` <- function(x, value) {
  stopifnot(is.character(value))
  verb(x, "to_df", column_names = value)
}

`colnames<-` <- function(x, value) if (is_frame(x)) `names<-`(x, value) else base::`colnames<-`(x, value)

`coltypes<-` <- function(x, value) {
  if (length(value) != ncol(x)) stop("There must be a type, or NA, for each column.", call. = FALSE)
  typed <- function(name, type) if (is.na(type)) x[[name]] else alias(cast(x[[name]], spark_type(type)), name)
  select(x, Map(typed, columns(x), value))
}

drop <- function(x, col, ...) {
  if (!is_frame(x)) {
    return(base::drop(x))
  }
  given <- c(col, ...)
  verb(x, "drop", columns = bytes_of(Filter(is_column, given)), column_names = Filter(is.character, given))
}

alias.SparkDataFrame <- function(object, data, ...) verb(object, "subquery_alias", alias = data)

toJSON <- function(x) selectExpr(x, "to_json(struct(*)) AS value")
