# Spark Connect's messages, as far as this package builds them.

# The numbers of their fields. A message that is one choice of a Relation or an Expression goes by that choice's name.
field_numbers <- list(
  Plan = c(root = 1, command = 2),
  Relation = c(
    common = 1, read = 2, project = 3, filter = 4, join = 5, set_op = 6, sort = 7, limit = 8, aggregate = 9, sql = 10,
    local_relation = 11, sample = 12, deduplicate = 14, subquery_alias = 16, repartition = 17, to_df = 18,
    with_columns_renamed = 19, show_string = 20, drop = 21, with_columns = 23, hint = 24, unpivot = 25,
    repartition_by_expression = 27, map_partitions = 28, group_map = 31, cached_remote_relation = 37,
    chunked_cached_local_relation = 45, fill_na = 90, drop_na = 91, summary = 100, crosstab = 101, describe = 102,
    cov = 103, corr = 104, approx_quantile = 105, freq_items = 106, sample_by = 107, catalog = 200
  ),
  RelationCommon = c(plan_id = 2),
  read = c(named_table = 1, data_source = 2),
  NamedTable = c(unparsed_identifier = 1),
  DataSource = c(format = 1, schema = 2, options = 3, paths = 4, predicates = 5),
  project = c(input = 1, expressions = 3),
  filter = c(input = 1, condition = 2),
  join = c(left = 1, right = 2, join_condition = 3, join_type = 4),
  set_op = c(left_input = 1, right_input = 2, set_op_type = 3, is_all = 4, by_name = 5, allow_missing_columns = 6),
  sort = c(input = 1, order = 2, is_global = 3),
  limit = c(input = 1, limit = 2),
  aggregate = c(input = 1, group_type = 2, grouping_expressions = 3, aggregate_expressions = 4, pivot = 5),
  Pivot = c(col = 1, values = 2),
  sql = c(query = 1),
  local_relation = c(schema = 2),
  sample = c(input = 1, lower_bound = 2, upper_bound = 3, with_replacement = 4, seed = 5, deterministic_order = 6),
  deduplicate = c(input = 1, column_names = 2, all_columns_as_keys = 3),
  subquery_alias = c(input = 1, alias = 2),
  repartition = c(input = 1, num_partitions = 2, shuffle = 3),
  to_df = c(input = 1, column_names = 2),
  with_columns_renamed = c(input = 1, renames = 3),
  show_string = c(input = 1, num_rows = 2, truncate = 3, vertical = 4),
  drop = c(input = 1, columns = 2, column_names = 3),
  with_columns = c(input = 1, aliases = 2),
  hint = c(input = 1, name = 2, parameters = 3),
  unpivot = c(input = 1, ids = 2, values = 3, variable_column_name = 4, value_column_name = 5),
  Values = c(values = 1),
  repartition_by_expression = c(input = 1, partition_exprs = 2, num_partitions = 3),
  map_partitions = c(input = 1, func = 2),
  group_map = c(input = 1, grouping_expressions = 2, func = 3),
  chunked_cached_local_relation = c(dataHashes = 1),
  fill_na = c(input = 1, cols = 2, values = 3),
  drop_na = c(input = 1, cols = 2, min_non_nulls = 3),
  summary = c(input = 1, statistics = 2),
  crosstab = c(input = 1, col1 = 2, col2 = 3),
  describe = c(input = 1, cols = 2),
  cov = c(input = 1, col1 = 2, col2 = 3),
  corr = c(input = 1, col1 = 2, col2 = 3, method = 4),
  approx_quantile = c(input = 1, cols = 2, probabilities = 3, relative_error = 4),
  freq_items = c(input = 1, cols = 2, support = 3),
  sample_by = c(input = 1, col = 2, fractions = 3, seed = 5),
  Fraction = c(stratum = 1, fraction = 2),
  catalog = c(
    current_database = 1, set_current_database = 2, list_databases = 3, list_tables = 4, list_functions = 5,
    list_columns = 6, database_exists = 10, table_exists = 11, function_exists = 12, create_table = 14,
    drop_temp_view = 15, recover_partitions = 17, cache_table = 19, uncache_table = 20, clear_cache = 21,
    refresh_table = 22, refresh_by_path = 23
  ),
  CreateTable = c(table_name = 1, path = 2, source = 3, schema = 5, options = 6),
  # Map entries, settings, renames and most calls of the catalog are all one or two strings.
  Pair = c(first = 1, second = 2),
  Expression = c(
    literal = 1, unresolved_attribute = 2, unresolved_function = 3, expression_string = 4, unresolved_star = 5,
    alias = 6, cast = 7, sort_order = 9, lambda_function = 10, window = 11, unresolved_extract_value = 12,
    update_fields = 13, unresolved_named_lambda_variable = 14
  ),
  literal = c(
    null = 1, binary = 2, boolean = 3, integer = 6, long = 7, double = 11, string = 13, date = 16, timestamp = 17
  ),
  unresolved_attribute = c(unparsed_identifier = 1, plan_id = 2),
  unresolved_function = c(function_name = 1, arguments = 2, is_distinct = 3),
  expression_string = c(expression = 1),
  unresolved_star = c(unparsed_target = 1, plan_id = 2),
  alias = c(expr = 1, name = 2),
  cast = c(expr = 1, type_str = 3),
  sort_order = c(child = 1, direction = 2, null_ordering = 3),
  lambda_function = c(body = 1, arguments = 2),
  window = c(window_function = 1, partition_spec = 2, order_spec = 3, frame_spec = 4),
  WindowFrame = c(frame_type = 1, lower = 2, upper = 3),
  FrameBoundary = c(current_row = 1, unbounded = 2, value = 3),
  unresolved_extract_value = c(child = 1, extraction = 2),
  update_fields = c(struct_expression = 1, field_name = 2, value_expression = 3),
  unresolved_named_lambda_variable = c(name_parts = 1),
  DataType = c(null = 1, unparsed = 24),
  Unparsed = c(data_type_string = 1),
  CommonInlineUserDefinedFunction = c(function_name = 1, deterministic = 2, python_udf = 4),
  PythonUDF = c(output_type = 1, eval_type = 2, command = 3, python_ver = 4),
  Command = c(write_operation = 2, create_dataframe_view = 3, sql_command = 5, checkpoint_command = 14),
  write_operation = c(input = 1, source = 2, path = 3, table = 4, mode = 5, partitioning_columns = 7, options = 9),
  SaveTable = c(table_name = 1, save_method = 2),
  create_dataframe_view = c(input = 1, name = 2, replace = 4),
  sql_command = c(input = 6),
  checkpoint_command = c(relation = 1, local = 2, eager = 3),
  ExecutePlanResponse = c(sql_command_result = 5, checkpoint_command_result = 19),
  AnalyzePlanRequest = c(explain = 5, tree_string = 6, spark_version = 10, persist = 14, unpersist = 15),
  AnalyzePlanResponse = c(explain = 3, tree_string = 4, spark_version = 8),
  explain = c(plan = 1, explain_mode = 2),
  tree_string = c(plan = 1),
  spark_version = c(),
  persist = c(relation = 1, storage_level = 2),
  unpersist = c(relation = 1, blocking = 2),
  StorageLevel = c(use_disk = 1, use_memory = 2, use_off_heap = 3, deserialized = 4, replication = 5),
  Operation = c(set = 1, get_option = 4, get_all = 5),
  ConfigResponse = c(pairs = 2)
)

# The bytes of a message. A field's R type says how it is written: raw for bytes and messages, character, logical or
# integer, `long()`, or double. A longer vector or a list is a repeated field, and NULL is none.
proto <- function(message_name, ...) {
  proto_of(message_name, list(...))
}

proto_of <- function(message_name, fields) {
  numbers <- field_numbers[[message_name]]
  parts <- lapply(names(fields), function(name) proto_field(numbers[[name]], fields[[name]]))
  as.raw(unlist(parts, use.names = FALSE))
}

# A message in which only the field `choice` is set, to a message of these fields.
proto_choice <- function(message_name, choice, fields) {
  proto_field(field_numbers[[message_name]][[choice]], proto_of(choice, fields))
}

proto_field <- function(number, value) {
  if (is.raw(value)) {
    c(varint(number * 8 + 2), varint(length(value)), value)
  } else if (inherits(value, "long")) {
    c(varint(number * 8), varint(unclass(value)))
  } else if (is.list(value) || length(value) != 1L) {
    unlist(lapply(value, proto_field, number = number), use.names = FALSE)
  } else if (is.double(value)) {
    c(varint(number * 8 + 1), writeBin(as.vector(value), raw(), endian = "little"))
  } else if (is.na(value)) {
    stop("NA is not allowed here.", call. = FALSE)
  } else if (is.character(value)) {
    proto_field(number, charToRaw(utf8(value)))
  } else {
    c(varint(number * 8), varint(as.double(value)))
  }
}

long <- function(number) {
  structure(round(as.double(number)), class = "long")
}

# Seven bits a byte. Division rounds down, which gives a negative number its two's complement.
varint <- function(number) {
  if (number >= 0 && number < 128) {
    return(as.raw(number))
  }
  quotients <- floor(number / 128^(0:9))
  groups <- quotients[-10L] - 128 * quotients[-1L]
  groups <- if (number < 0) c(groups, 1) else groups[seq_len(max(which(groups > 0)))]
  as.raw(groups + c(rep(128, length(groups) - 1L), 0))
}

# All values of one field of a response: raw vectors or numbers.
proto_values <- function(bytes, number) {
  at <- 1
  next_varint <- function() {
    last <- at
    while (as.integer(bytes[[last]]) >= 128L) last <- last + 1
    groups <- as.integer(bytes[at:last]) %% 128L
    at <<- last + 1
    sum(groups * 128^(seq_along(groups) - 1))
  }
  found <- list()
  while (at <= length(bytes)) {
    key <- next_varint()
    wire_type <- key %% 8
    size <- if (wire_type == 2) next_varint() else c(0, 8, NA, NA, NA, 4)[[wire_type + 1]]
    value <- if (wire_type == 0) next_varint() else bytes[at + seq_len(size) - 1]
    at <- at + size
    if (key %/% 8 == number) found <- c(found, list(value))
  }
  found
}

# What one field of a response holds in its own first field, or NULL if the response does not have it.
proto_answer <- function(bytes, message_name, field) {
  for (answer in proto_values(bytes, field_numbers[[message_name]][[field]])) {
    return(as.raw(unlist(proto_values(answer, 1))))
  }
}

proto_text <- function(bytes) {
  `Encoding<-`(rawToChar(bytes), "UTF-8")
}

proto_pairs <- function(pairs) {
  Map(function(key, value) proto("Pair", first = key, second = value), names(pairs), pairs)
}
