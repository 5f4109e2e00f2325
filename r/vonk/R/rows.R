# The verbs that choose, order and spread rows.

filter <- function(x, condition, ...) {
  if (!is_frame(x)) {
    return(if (missing(condition)) stats::filter(x, ...) else stats::filter(x, condition, ...))
  }
  if (...length()) stop("filter takes one condition. Join several with &.", call. = FALSE)
  if (is.character(condition)) condition <- expr(condition)
  stopifnot(is_column(condition))
  verb(x, "filter", condition = part(condition, "bytes"))
}

where <- function(x, condition) filter(x, condition)

limit <- function(x, num) verb(x, "limit", limit = as.integer(num))

arrange <- function(x, col, ..., decreasing = FALSE, withinPartitions = FALSE) {
  keys <- as_columns(list(col, ...))
  if (length(decreasing) != 1L && length(decreasing) != length(keys)) {
    stop("`decreasing` needs one value, or one for each column.", call. = FALSE)
  }
  keys <- Map(function(key, down) if (down) desc(key) else key, keys, decreasing)
  verb(x, "sort", order = sort_orders(keys), is_global = !withinPartitions)
}

distinct <- function(x) dropDuplicates(x)

unique.SparkDataFrame <- function(x, incomparables = FALSE, ...) distinct(x)

dropDuplicates <- function(x, ...) {
  names <- unlist(list(...))
  verb(x, "deduplicate", column_names = names, all_columns_as_keys = !length(names))
}

sample <- function(x, ...) if (!missing(x) && is_frame(x)) sample_frac(x, ...) else base::sample(x, ...)

sample_frac <- function(x, withReplacement = FALSE, fraction, seed = fresh_seed()) {
  stopifnot(is.logical(withReplacement), is.numeric(fraction))
  verb(x, "sample", upper_bound = as.double(fraction), with_replacement = withReplacement, seed = long(seed))
}

randomSplit <- function(x, weights, seed = fresh_seed()) {
  stopifnot(is.numeric(weights), weights >= 0, sum(weights) > 0)
  bounds <- c(0, cumsum(weights / sum(weights)))
  lapply(seq_along(weights), function(i) {
    verb(x, "sample",
      lower_bound = bounds[[i]], upper_bound = bounds[[i + 1L]], seed = long(seed), deterministic_order = TRUE
    )
  })
}

dropna <- function(x, how = c("any", "all"), minNonNulls = NULL, cols = NULL) {
  least <- if (!is.null(minNonNulls)) as.integer(minNonNulls) else if (match.arg(how) == "all") 1L
  verb(x, "drop_na", cols = cols, min_non_nulls = least)
}

na.omit.SparkDataFrame <- function(object, ...) dropna(object, ...)

fillna <- function(x, value, cols = NULL) {
  if (is.list(value)) {
    if (is.null(names(value))) stop("A list of values must name their columns.", call. = FALSE)
    cols <- names(value)
  }
  literal <- function(each) proto_of("literal", literal_fields(if (is.integer(each)) long(each) else each))
  verb(x, "fill_na", cols = cols, values = lapply(if (is.list(value)) value else list(value), literal))
}

repartition <- function(x, numPartitions = NULL, col = NULL, ...) {
  if (is_column(numPartitions)) {
    spread(x, NULL, c(numPartitions, col, ...))
  } else if (is.null(col)) {
    stopifnot(is.numeric(numPartitions))
    verb(x, "repartition", num_partitions = whole(numPartitions), shuffle = TRUE)
  } else {
    spread(x, numPartitions, list(col, ...))
  }
}

repartitionByRange <- function(x, numPartitions = NULL, col, ...) {
  spread(x, numPartitions, lapply(as_columns(list(col, ...)), as_ordering))
}

spread <- function(x, count, keys) {
  verb(x, "repartition_by_expression", partition_exprs = bytes_of(as_columns(keys)), num_partitions = whole(count))
}

coalesce <- function(x, ...) {
  fewer <- function(numPartitions) verb(x, "repartition", num_partitions = whole(numPartitions), shuffle = FALSE)
  if (is_frame(x)) fewer(...) else sql_call("coalesce", as_columns(list(x, ...)))
}

hint <- function(x, name, ...) {
  verb(x, "hint", name = name, parameters = bytes_of(as_columns(lapply(list(...), whole))))
}

broadcast <- function(x) hint(x, "broadcast")
