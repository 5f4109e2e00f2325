# Grouping, aggregating and reshaping.

is_grouped <- function(x) inherits(x, "GroupedData")

new_grouping <- function(frame, type, keys, pivot = NULL) {
  plan_of(frame)
  new_object("GroupedData", frame = frame, type = type, keys = as_columns(keys), pivot = pivot)
}

groupBy <- function(x, ...) new_grouping(x, "groupby", list(...))

group_by <- groupBy

rollup <- function(x, ...) new_grouping(x, "rollup", list(...))

cube <- function(x, ...) new_grouping(x, "cube", list(...))

pivot <- function(x, colname, values = list()) {
  if (!is_grouped(x) || x$type != "groupby") stop("pivot follows groupBy.", call. = FALSE)
  if (anyDuplicated(values)) stop("The values of a pivot must differ.", call. = FALSE)
  literals <- lapply(as.list(values), function(value) proto_of("literal", literal_fields(value)))
  new_grouping(x$frame, "pivot", x$keys, proto("Pivot", col = part(as_column(colname), "bytes"), values = literals))
}

print.GroupedData <- function(x, ...) {
  cat("GroupedData\n")
  invisible(x)
}

aggregation <- function(x, aggregates) {
  relation("aggregate",
    input = plan_of(x$frame), group_type = match(x$type, c("groupby", "rollup", "cube", "pivot")),
    grouping_expressions = bytes_of(x$keys), aggregate_expressions = bytes_of(aggregates), pivot = x$pivot
  )
}

agg <- function(x, ...) {
  given <- list(...)
  aggregate <- function(value, name) {
    if (is_column(value)) {
      if (nzchar(name)) alias(value, name) else value
    } else if (is.character(value) && nzchar(name)) {
      value <- tolower(value)
      sql_call(switch(value, mean = , average = "avg", std = "stddev", size = "count", value), list(named_column(name)))
    } else {
      stop("agg takes Columns, or the names of columns and functions, as in agg(x, age = \"max\").", call. = FALSE)
    }
  }
  if (!length(given)) stop("agg needs at least one aggregate.", call. = FALSE)
  names <- if (is.null(names(given))) "" else names(given)
  new_dataframe(aggregation(if (is_grouped(x)) x else groupBy(x), Map(aggregate, given, names)))
}

summarize <- agg

# With no names, of every numeric column.
aggregate_each <- function(x, name, names) {
  if (!length(names)) {
    names <- quoted(columns(x$frame)[coltypes(x$frame) %in% c("integer", "numeric")])
  }
  new_dataframe(aggregation(x, lapply(as_columns(names), function(column) sql_call(name, list(column)))))
}

Summary.GroupedData <- function(..., na.rm = FALSE) {
  aggregate_each(..1, .Generic, list(...)[-1L]) # nolint: object_usage_linter. R defines it in a group method.
}

mean.GroupedData <- function(x, ...) aggregate_each(x, "avg", list(...))

avg <- function(x, ...) if (is_grouped(x)) mean(x, ...) else sql_call("avg", as_columns(list(x, ...)))

unpivot <- function(x, ids, values, variableColumnName, valueColumnName) {
  verb(x, "unpivot",
    ids = bytes_of(as_columns(c(ids))),
    values = if (!is.null(values)) proto("Values", values = bytes_of(as_columns(c(values)))),
    variable_column_name = variableColumnName, value_column_name = valueColumnName
  )
}

melt <- unpivot
