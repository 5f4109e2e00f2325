# Columns: expressions that are sent with the verb that uses them.

# Columns and DataFrames are environments, so that `c()` keeps them whole. None changes once it is made.
new_object <- function(class, ...) {
  structure(list2env(list(...), parent = emptyenv()), class = class)
}

part <- .subset2

is_column <- function(x) inherits(x, "Column")

# `label` is what the column prints as.
new_column <- function(label, choice, fields, ...) {
  new_object("Column", label = label, bytes = proto_choice("Expression", choice, fields), fields = fields, ...)
}

bytes_of <- function(columns) {
  lapply(columns, part, "bytes")
}

named_column <- function(name, plan_id = NULL, identifier = name) {
  if (identifier == "*" || endsWith(identifier, ".*")) {
    new_column(name, "unresolved_star", list(unparsed_target = if (name != "*") name, plan_id = plan_id))
  } else {
    new_column(name, "unresolved_attribute", list(unparsed_identifier = identifier, plan_id = plan_id), name = name)
  }
}

column <- function(x) {
  stopifnot(is.character(x), length(x) == 1L)
  named_column(x)
}

# Where a column is wanted, a string is its name.
as_column <- function(x) {
  if (is.character(x) && length(x) == 1L && !is.na(x)) named_column(x) else lit(x)
}

# Columns and names, given singly or in vectors and lists.
as_columns <- function(items) {
  each <- function(item) if (is.character(item) || is.list(item)) as_columns(item) else list(as_column(item))
  if (is.character(items)) lapply(items, as_column) else Reduce(c, lapply(unname(items), each), list())
}

lit <- function(x) {
  if (is_column(x)) {
    return(x)
  }
  x <- plain_column(x)
  if (!is.null(x) && !is.raw(x) && (is.list(x) || (is.atomic(x) && length(x) != 1L))) {
    return(sql_call("array", as.list(x)))
  }
  new_column(if (is.atomic(x)) paste(x, collapse = "") else "NULL", "literal", literal_fields(x))
}

literal_fields <- function(x) {
  x <- plain_column(x)
  if (is.raw(x)) {
    list(binary = x)
  } else if (is_missing(x)) {
    list(null = proto("DataType", null = raw()))
  } else if (inherits(x, "Date")) {
    list(date = long(floor(as.double(x))))
  } else if (inherits(x, "POSIXct")) {
    list(timestamp = long(as.double(x) * 1e6))
  } else if (inherits(x, "long")) {
    list(long = x)
  } else if (is.atomic(x) && !is.object(x) && !is.complex(x) && length(x) == 1L) {
    name <- c(logical = "boolean", integer = "integer", double = "double", character = "string")[[typeof(x)]]
    structure(list(x), names = name)
  } else {
    stop("A ", class(x)[[1L]], " cannot be a value in a query.", call. = FALSE)
  }
}

# A call of one of Spark's functions. Arguments that are no Columns are values.
sql_call <- function(name, arguments = list(), distinct = NULL, ...) {
  arguments <- lapply(unname(arguments), lit)
  labels <- vapply(arguments, part, "", "label")
  label <- if (length(labels) == 2L && !grepl("^[a-z]", name)) {
    paste0("(", labels[[1L]], " ", name, " ", labels[[2L]], ")")
  } else {
    paste0(name, "(", paste(labels, collapse = ", "), ")")
  }
  new_column(
    strtrim(label, 200L), "unresolved_function",
    list(function_name = name, arguments = bytes_of(arguments), is_distinct = distinct), ...
  )
}

parsed <- function(x) {
  stopifnot(is.character(x), length(x) == 1L)
  new_column(x, "expression_string", list(expression = x))
}

expr <- parsed

# R writes 2 for a double, where Spark's functions want an integer.
whole <- function(x) {
  if (is.numeric(x) && !is.object(x)) as.integer(x) else x
}

print.Column <- function(x, ...) {
  cat("Column", part(x, "label"), "\n")
  invisible(x)
}

Ops.Column <- function(e1, e2) {
  operator <- .Generic # nolint: object_usage_linter. R defines it in a group method.
  if (missing(e2)) {
    return(sql_call(c("!" = "not", "-" = "negative", "+" = "positive")[[operator]], list(e1)))
  }
  if (operator == "%/%") unsupported("the operator %/% on columns")
  name <- switch(operator, "&" = "and", "|" = "or", "%%" = "%", "^" = "power", operator)
  sql_call(name, list(e1, e2))
}

# A Date has operators of its own.
chooseOpsMethod.Column <- function(x, y, mx, my, cl, reverse) TRUE

Math.Column <- function(x, ...) {
  name <- .Generic # nolint: object_usage_linter. R defines it in a group method.
  if (name == "log" && ...length()) {
    return(sql_call("log", list(..1, x)))
  }
  if (!name %in% c(
    "abs", "sign", "sqrt", "floor", "ceiling", "trunc", "round", "exp", "expm1", "log", "log1p", "log2", "log10",
    "cos", "sin", "tan", "acos", "asin", "atan", "cosh", "sinh", "tanh", "acosh", "asinh", "atanh"
  )) {
    unsupported(paste0(name, "() of a column"))
  }
  sql_call(switch(name, ceiling = "ceil", log = "ln", sign = "signum", name), c(x, lapply(list(...), whole)))
}

Summary.Column <- function(..., na.rm = FALSE) {
  name <- .Generic # nolint: object_usage_linter. R defines it in a group method.
  if (...length() != 1L || !name %in% c("min", "max", "sum")) {
    unsupported(paste0("this use of ", name, "() on columns"))
  }
  sql_call(name, list(...))
}

mean.Column <- function(x, ...) sql_call("avg", list(x))

length.Column <- function(x) sql_call("length", list(x))

is.nan.Column <- function(x) sql_call("isnan", list(x))

is.na.Column <- function(x) sql_call("isnull", list(x))

`%<=>%` <- function(x, value) sql_call("<=>", list(x, value))

`%in%` <- function(x, table) {
  if (!is_column(x)) {
    base::`%in%`(x, table)
  } else if (is_column(table) || length(table)) {
    sql_call("in", c(x, if (is_column(table)) table else as.list(table)))
  } else {
    lit(FALSE)
  }
}

between <- function(x, bounds) {
  stopifnot(length(bounds) == 2L)
  x >= bounds[[1L]] & x <= bounds[[2L]]
}

alias.Column <- function(object, data, ...) {
  stopifnot(is.character(data), length(data) == 1L)
  new_column(data, "alias", list(expr = part(object, "bytes"), name = data))
}

cast <- function(x, dataType) {
  stopifnot(is_column(x), is.character(dataType))
  label <- paste0("CAST(", part(x, "label"), " AS ", toupper(dataType), ")")
  new_column(label, "cast", list(expr = part(x, "bytes"), type_str = dataType))
}

getItem <- function(x, key) {
  # An array's position must be an integer, and a map's key is cast as needed.
  key <- lit(if (is.numeric(key) && key == trunc(key) && abs(key) < 2^31) as.integer(key) else key)
  label <- paste0(part(x, "label"), "[", part(key, "label"), "]")
  new_column(label, "unresolved_extract_value", list(child = part(x, "bytes"), extraction = part(key, "bytes")))
}

getField <- function(x, name) getItem(x, name)

withField <- function(x, fieldName, col) {
  update_field(x, fieldName, part(lit(col), "bytes"))
}

dropFields <- function(x, ...) {
  Reduce(function(struct, name) update_field(struct, name, NULL), c(...), x)
}

update_field <- function(x, name, value) {
  fields <- list(struct_expression = part(x, "bytes"), field_name = name, value_expression = value)
  new_column(paste0("update_fields(", part(x, "label"), ")"), "update_fields", fields)
}

when <- function(condition, value) {
  stopifnot(is_column(condition))
  sql_call("when", list(condition, value), branches = list(condition, value))
}

otherwise <- function(x, value) {
  if (is.null(part(x, "branches"))) stop("otherwise() follows when().", call. = FALSE)
  sql_call("when", c(part(x, "branches"), list(value)))
}

ifelse <- function(test, yes, no) {
  if (is_column(test)) otherwise(when(test, yes), no) else base::ifelse(test, yes, no)
}

substr <- function(x, start, stop) {
  if (!is_column(x)) {
    return(base::substr(x, start, stop))
  }
  sql_call("substr", list(x, whole(start), whole(stop - start + 1L)))
}

startsWith <- function(x, prefix) {
  if (is_column(x)) sql_call("startswith", list(x, prefix)) else base::startsWith(x, prefix)
}

endsWith <- function(x, suffix) {
  if (is_column(x)) sql_call("endswith", list(x, suffix)) else base::endsWith(x, suffix)
}

ordering <- function(ascending, nulls_first) {
  function(x) {
    x <- as_column(x)
    # The first of each pair of choices is numbered 1.
    fields <- list(child = part(x, "bytes"), direction = 2L - ascending, null_ordering = 2L - nulls_first)
    new_column(paste(part(x, "label"), if (ascending) "ASC" else "DESC"), "sort_order", fields, orders = TRUE)
  }
}

asc <- ordering(TRUE, TRUE)
asc_nulls_first <- asc
asc_nulls_last <- ordering(TRUE, FALSE)
desc <- ordering(FALSE, FALSE)
desc_nulls_last <- desc
desc_nulls_first <- ordering(FALSE, TRUE)

as_ordering <- function(x) {
  if (is.null(part(x, "orders"))) asc(x) else x
}

sort_orders <- function(columns) {
  lapply(columns, function(x) proto_of("sort_order", part(as_ordering(x), "fields")))
}
