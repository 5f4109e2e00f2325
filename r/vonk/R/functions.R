# Spark's functions, under SparkR's names and with its parameters.

# Defines functions that pass their arguments on in order. A name in `names` is R's, where it differs from Spark's.
# In the first place and among the dots, a string names a column. Elsewhere it is a value, and NULL is left out.
declare <- function(parameters, names, integers = character(), home = parent.frame()) {
  given <- names(parameters)
  argument <- function(name) {
    if (name == "...") {
      quote(as_columns(list(...)))
    } else if (name == given[[1L]] && (name == "x" || name == "y")) {
      bquote(list(as_column(.(as.name(name)))))
    } else {
      bquote(unless_null(.(if (is.element(name, integers)) call("whole", as.name(name)) else as.name(name))))
    }
  }
  arguments <- as.call(c(quote(c), lapply(given, argument)))
  for (i in seq_along(names)) {
    own <- if (is.null(names(names)) || !nzchar(names(names)[[i]])) names[[i]] else names(names)[[i]]
    assign(own, as.function(c(parameters, call("sql_call", names[[i]], arguments)), home), home)
  }
}

unless_null <- function(value) {
  if (!is.null(value)) list(value)
}

# nolint start: spaces_inside_linter. `alist(x = )` is how R writes a parameter with no default.
declare(alist(), c(
  "cume_dist", "current_date", "current_timestamp", "dense_rank", "input_file_name", "monotonically_increasing_id",
  "percent_rank", "row_number", "spark_partition_id"
))
declare(alist(x = ), c(
  "array_distinct", "array_max", "array_min", "ascii", "base64", "bin", "bit_length", "cbrt", "ceil",
  "collect_list", "collect_set", "cot", "crc32", "csc", "dayofmonth", "dayofweek", "dayofyear", "degrees", "explode",
  "explode_outer", "flatten", "hex", "hour", "initcap", "isnan", "kurtosis", "last_day", "ln", "lower", "map_entries",
  "map_from_entries", "map_keys", "map_values", "md5", "minute", "month", "not", "octet_length", "posexplode",
  "posexplode_outer", "product", "quarter", "radians", "reverse", "rint", "sec", "second", "sha1", "shuffle", "signum",
  "size", "skewness", "soundex", "stddev", "stddev_pop", "stddev_samp", "timestamp_seconds", "unbase64", "unhex",
  "upper", "var_pop", "var_samp", "variance", "weekofyear", "year",
  bitwise_not = "~", bitwiseNOT = "~", grouping_bit = "grouping", isNaN = "isnan", isNotNull = "isnotnull",
  isNull = "isnull", n = "count", negate = "negative", toDegrees = "degrees", toRadians = "radians"
))
declare(alist(x = , y = ), c(
  "array_except", "array_intersect", "array_union", "arrays_overlap", "map_from_arrays", "max_by", "min_by"
))
declare(alist(y = , x = ), c(
  "date_format", "datediff", "from_utc_timestamp", "hypot", "instr", "levenshtein", "nanvl", "next_day", "pmod",
  "to_utc_timestamp"
))
declare(alist(y = , x = ), integers = "x", c(
  "add_months", "date_add", "date_sub", "format_number", "sha2", "shiftleft", "shiftright", "shiftrightunsigned",
  shiftLeft = "shiftleft", shiftRight = "shiftright", shiftRightUnsigned = "shiftrightunsigned"
))
declare(alist(... = ), c(
  "arrays_zip", "concat", "greatest", "grouping_id", "hash", "least", "map_concat", "struct", "xxhash64",
  array_concat = "concat", create_array = "array", create_map = "map"
))
declare(alist(x = , value = ), c(
  "array_contains", "array_position", "array_remove", "contains", "like", "ilike", "rlike"
))
declare(alist(x = , format = NULL), c("from_unixtime", "to_date", "to_timestamp"))
declare(alist(x = , charset = ), c("decode", "encode"))
declare(alist(x = , rsd = NULL), c("approx_count_distinct", approxCountDistinct = "approx_count_distinct"))
declare(alist(x = , len = , pad = ), c("lpad", "rpad"), "len")
declare(alist(x = , delimiter = , nullReplacement = NULL), "array_join")
declare(alist(x = , count = ), "array_repeat", "count")
declare(alist(x = , errMsg = NULL), "assert_true")
declare(alist(x = , scale = 0), "bround", "scale")
declare(alist(sep = , ... = ), "concat_ws")
declare(alist(x = , fromBase = , toBase = ), "conv", c("fromBase", "toBase"))
declare(alist(format = , ... = ), "format_string")
declare(alist(format = , x = ), "date_trunc")
declare(alist(x = , offset = 1, defaultValue = NULL), "lead", "offset")
declare(alist(x = , y = , z = ), "make_date", c("y", "z"))
declare(alist(y = , x = , roundOff = NULL), "months_between")
declare(alist(x = , offset = , na.rm = FALSE), "nth_value", "offset")
declare(alist(x = , replace = , pos = , len = -1), "overlay", c("pos", "len"))
declare(alist(x = , percentage = , accuracy = 10000), "percentile_approx", "accuracy")
declare(alist(x = , pattern = , idx = ), "regexp_extract", "idx")
declare(alist(x = , pattern = , replacement = ), "regexp_replace")
declare(alist(x = , n = ), c(repeat_string = "repeat"), "n")
declare(alist(x = , start = , length = ), "slice", c("start", "length"))
declare(alist(x = , asc = TRUE), "sort_array")
declare(alist(x = , pattern = , limit = -1), c(split_string = "split"), "limit")
declare(alist(x = , delim = , count = ), "substring_index", "count")
declare(alist(x = , matchingString = , replaceString = ), "translate")
# nolint end

count_distinct <- function(...) sql_call("count", as_columns(list(...)), distinct = TRUE)
countDistinct <- count_distinct
n_distinct <- count_distinct
sum_distinct <- function(x) sql_call("sum", list(as_column(x)), distinct = TRUE)
sumDistinct <- sum_distinct

covar_pop <- function(col1, col2) sql_call("covar_pop", as_columns(list(col1, col2)))
covar_samp <- function(col1, col2) sql_call("covar_samp", as_columns(list(col1, col2)))
last <- function(x, na.rm = FALSE) sql_call("last", list(as_column(x), na.rm))
ntile <- function(x) sql_call("ntile", list(whole(x)))
raise_error <- function(x) sql_call("raise_error", list(x))
locate <- function(substr, str, pos = 1) sql_call("locate", list(substr, as_column(str), whole(pos)))

element_at <- function(x, extraction) {
  is_position <- is.numeric(extraction) && extraction == trunc(extraction) && abs(extraction) < 2^31
  sql_call("element_at", list(as_column(x), if (is_position) whole(extraction) else extraction))
}

unix_timestamp <- function(x = current_timestamp(), format = "yyyy-MM-dd HH:mm:ss") {
  sql_call("unix_timestamp", list(as_column(x), format))
}

trimming <- function(name) {
  function(x, trimString = NULL) sql_call(name, c(unless_null(trimString), as_column(x)))
}

trim <- trimming("trim")
ltrim <- trimming("ltrim")
rtrim <- trimming("rtrim")

# Each plan that uses the column must draw the same numbers, so a seed is chosen now, apart from R's own generator.
fresh_seed <- function() {
  source <- file("/dev/urandom", "rb", raw = TRUE)
  on.exit(close(source))
  sum(as.integer(readBin(source, "raw", 6L)) * 256^(0:5))
}

rand <- function(seed = fresh_seed()) sql_call("rand", list(long(seed)))
randn <- function(seed = fresh_seed()) sql_call("randn", list(long(seed)))

# These have namesakes in R, which they call for anything that is no Column.

atan2 <- function(y, x) if (is_column(y) || is_column(x)) sql_call("atan2", list(y, x)) else base::atan2(y, x)
factorial <- function(x) if (is_column(x)) sql_call("factorial", list(x)) else base::factorial(x)
sd <- function(x, ...) if (is_column(x)) sql_call("stddev", list(x)) else stats::sd(x, ...)
var <- function(x, ...) if (is_column(x)) sql_call("variance", list(x)) else stats::var(x, ...)
rank <- function(x, ...) if (missing(x)) sql_call("rank") else base::rank(x, ...)

lag <- function(x, ...) {
  earlier <- function(offset = 1, defaultValue = NULL) sql_call("lag", list(as_column(x), whole(offset), defaultValue))
  if (is_column(x) || is.character(x)) earlier(...) else stats::lag(x, ...)
}

window.Column <- function(x, windowDuration, slideDuration = NULL, startTime = NULL, ...) {
  if (!is.null(startTime) && is.null(slideDuration)) slideDuration <- windowDuration
  sql_call("window", c(x, windowDuration, slideDuration, startTime))
}

# Text formats, whose options follow as named arguments.

with_options <- function(name, arguments, options) {
  options <- as_options(options)
  entries <- c(base::rbind(names(options), unlist(options)))
  sql_call(name, c(arguments, if (length(options)) sql_call("map", as.list(entries))))
}

from_json <- function(x, schema, as.json.array = FALSE, ...) {
  type <- if (is_column(schema)) schema else schema_ddl(schema)
  if (as.json.array) {
    described <- describe_schema(schema)
    type <- paste0("array<struct<", paste(quoted(described$names), described$ddl, collapse = ", "), ">>")
  }
  with_options("from_json", list(as_column(x), type), list(...))
}

from_csv <- function(x, schema, ...) {
  with_options("from_csv", list(as_column(x), if (is_column(schema)) schema else schema_ddl(schema)), list(...))
}

to_json <- function(x, ...) with_options("to_json", list(as_column(x)), list(...))
to_csv <- function(x, ...) with_options("to_csv", list(as_column(x)), list(...))
schema_of_json <- function(x, ...) with_options("schema_of_json", list(x), list(...))
schema_of_csv <- function(x, ...) with_options("schema_of_csv", list(x), list(...))

# Functions that take an R function from Columns to a Column.

lambda <- function(f) {
  names <- paste0("x_", vapply(formals(f), function(parameter) as.integer(next_plan_id()), 0L))
  variable <- function(name) new_column(name, "unresolved_named_lambda_variable", list(name_parts = name))
  body <- lit(do.call(f, lapply(names, variable)))
  new_column(paste("->", part(body, "label")), "lambda_function", list(
    body = part(body, "bytes"),
    arguments = lapply(names, function(name) proto("unresolved_named_lambda_variable", name_parts = name))
  ))
}

over_elements <- function(name) {
  function(x, f) sql_call(name, list(as_column(x), lambda(f)))
}

array_exists <- over_elements("exists")
array_filter <- over_elements("filter")
array_forall <- over_elements("forall")
array_transform <- over_elements("transform")
map_filter <- over_elements("map_filter")
transform_keys <- over_elements("transform_keys")
transform_values <- over_elements("transform_values")
arrays_zip_with <- function(x, y, f) sql_call("zip_with", list(as_column(x), as_column(y), lambda(f)))
map_zip_with <- function(x, y, f) sql_call("map_zip_with", list(as_column(x), as_column(y), lambda(f)))

array_sort <- function(x, comparator = NULL) {
  sql_call("array_sort", c(as_column(x), lapply(c(comparator), lambda)))
}

array_aggregate <- function(x, initialValue, merge, finish = NULL) {
  sql_call("aggregate", c(as_column(x), lit(initialValue), lapply(c(merge, finish), lambda)))
}
