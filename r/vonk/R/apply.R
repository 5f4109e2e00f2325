# R functions over partitions and groups, which run in Vonk's R workers.

# The numbers of `PythonFunction.Kind`.
function_kinds <- c(dapply = 9001L, gapply = 9002L)

# With no schema, the results come back as R serializes them.
user_function <- function(kind, func, schema, key_names = NULL) {
  stopifnot(is.function(func))
  call <- c(packed_closure(func), list(
    typed = !is.null(schema), key_names = key_names, zone = Sys.getenv("TZ", NA), characters = Sys.getlocale("LC_CTYPE")
  ))
  proto("CommonInlineUserDefinedFunction", function_name = kind, deterministic = TRUE, python_udf = proto("PythonUDF",
    output_type = schema_type(schema %or% "rows BINARY"), eval_type = function_kinds[[kind]],
    command = serialize(call, NULL, xdr = FALSE), python_ver = paste(getRversion()[1L, 1:2])
  ))
}

over_partitions <- function(x, func, schema) {
  relation("map_partitions", input = plan_of(x), func = user_function("dapply", func, schema))
}

over_groups <- function(x, func, schema) {
  if (x$type != "groupby") unsupported(paste("gapply after", x$type))
  relation("group_map",
    input = plan_of(x$frame), grouping_expressions = bytes_of(x$keys),
    func = user_function("gapply", func, schema, vapply(x$keys, part, "", "label"))
  )
}

collected <- function(relation) {
  bind_frames(lapply(fetch(relation)[[1L]], unserialize))
}

required <- function(schema) {
  schema %or% stop("A schema is needed. dapplyCollect and gapplyCollect do without.", call. = FALSE)
}

dapply <- function(x, func, schema) new_dataframe(over_partitions(x, func, required(schema)))

dapplyCollect <- function(x, func) collected(over_partitions(x, func, NULL))

gapply <- function(x, ...) {
  grouped <- function(func, schema) new_dataframe(over_groups(x, func, required(schema)))
  by_columns <- function(cols, func, schema) gapply(groupBy(x, cols), func, schema)
  if (is_grouped(x)) grouped(...) else by_columns(...)
}

gapplyCollect <- function(x, ...) {
  grouped <- function(func) collected(over_groups(x, func, NULL))
  by_columns <- function(cols, func) gapplyCollect(groupBy(x, cols), func)
  if (is_grouped(x)) grouped(...) else by_columns(...)
}

spark.lapply <- function(list, func) {
  func <- match.fun(func)
  if (!length(list)) {
    return(base::list())
  }
  items <- new_frame(base::list(item = lapply(unname(list), serialize, NULL)))
  each <- function(x) data.frame(value = I(lapply(x$item, function(item) serialize(func(unserialize(item)), NULL))))
  # The worker must not need this package.
  environment(each) <- list2env(base::list(func = func), parent = globalenv())
  results <- dapply(createDataFrame(items, numPartitions = min(length(list), 256L)), each, "value BINARY")
  lapply(collect(results)$value, unserialize)
}
