# The SparkDataFrame: a plan and its columns. Here is what looks at one; the verbs that make another are beside this.

is_frame <- function(x) inherits(x, "SparkDataFrame")

next_plan_id <- function() {
  current$plan_id <- current$plan_id + 1
  long(current$plan_id)
}

relation <- function(choice, ...) {
  proto_choice("Relation", choice, list(...))
}

plan_of <- function(x) {
  if (!is_frame(x)) stop("A SparkDataFrame is needed here, and not a ", class(x)[[1L]], ".", call. = FALSE)
  part(x, "plan")
}

# Vonk checks the plan at once, so that a mistake shows in the line that made it.
new_dataframe <- function(relation) {
  id <- next_plan_id()
  plan <- c(relation, proto("Relation", common = proto("RelationCommon", plan_id = id)))
  new_object("SparkDataFrame", plan = plan, id = id, described = describe_relation(plan))
}

verb <- function(.frame, .choice, ...) {
  new_dataframe(relation(.choice, input = plan_of(.frame), ...))
}

described <- function(x) {
  plan_of(x)
  part(x, "described")
}

columns <- function(x) described(x)$names

names.SparkDataFrame <- columns

colnames <- function(x, ...) if (is_frame(x)) columns(x) else base::colnames(x, ...)

ncol <- function(x) if (is_frame(x)) length(columns(x)) else base::ncol(x)

dim.SparkDataFrame <- function(x) c(count(x), ncol(x))

schema <- function(x) schema_of(described(x))

dtypes <- function(x) unname(Map(c, columns(x), described(x)$types))

r_types <- c(
  tinyint = "integer", smallint = "integer", int = "integer", bigint = "numeric", float = "numeric", double = "numeric",
  decimal = "numeric", string = "character", binary = "raw", boolean = "logical", timestamp = "POSIXct", date = "Date"
)

coltypes <- function(x) {
  types <- described(x)$types
  known <- unname(r_types[sub("[(].*", "", types)])
  base::ifelse(is.na(known), types, known)
}

print.SparkDataFrame <- function(x, ...) {
  cat("SparkDataFrame[", paste(columns(x), described(x)$types, sep = ":", collapse = ", "), "]\n", sep = "")
  invisible(x)
}

str.SparkDataFrame <- function(object, ...) {
  cat("'SparkDataFrame': ", ncol(object), " variables:\n", sep = "")
  str(as.list(head(object)), no.list = TRUE, give.length = FALSE, give.attr = FALSE, ...)
}

printSchema <- function(x) {
  cat(proto_text(analyze("tree_string", plan = proto("Plan", root = plan_of(x)))))
}

explain <- function(x, extended = FALSE, mode = NULL) {
  modes <- c("simple", "extended", "codegen", "cost", "formatted")
  mode <- match.arg(c(mode, if (is.character(extended)) extended else modes[[extended + 1L]])[[1L]], modes)
  cat(proto_text(analyze("explain", plan = proto("Plan", root = plan_of(x)), explain_mode = match(mode, modes))), "\n")
}

showDF <- function(x, numRows = 20, truncate = TRUE, vertical = FALSE) {
  width <- if (isTRUE(truncate)) 20L else as.integer(truncate)
  shown <- relation("show_string", input = plan_of(x), num_rows = whole(numRows), truncate = width, vertical = vertical)
  cat(sub("\n?$", "\n", fetch(shown)[[1L]]))
}

collect <- function(x, stringsAsFactors = FALSE) {
  foreign <- grepl("(^|[<,:])(variant|interval( year| month| year to month)?)($|[,>])", described(x)$types)
  if (any(foreign)) {
    stop("R has no type for the column `", columns(x)[foreign][[1L]], "`. Cast it to a string first.", call. = FALSE)
  }
  rows <- fetch(plan_of(x))
  if (stringsAsFactors) rows[] <- lapply(rows, function(values) if (is.character(values)) factor(values) else values)
  # Arrow's stream numbers the names that repeat.
  if (ncol(rows) == ncol(x)) names(rows) <- columns(x)
  rows
}

as.data.frame.SparkDataFrame <- function(x, row.names = NULL, optional = FALSE, ..., stringsAsFactors = FALSE) {
  as.data.frame(collect(x, stringsAsFactors), row.names, optional, ...)
}

take <- function(x, num) collect(limit(x, num))

head.SparkDataFrame <- function(x, n = 6L, ..., num = n) take(x, num)

first <- function(x, na.rm = FALSE) {
  if (is_frame(x)) take(x, 1L) else sql_call("first", list(as_column(x), na.rm))
}

count <- function(x) {
  if (is_frame(x)) {
    fetch(aggregation(groupBy(x), list(count(lit(1L)))))[[1L]]
  } else if (is_grouped(x)) {
    agg(x, count = count(lit(1L)))
  } else {
    sql_call("count", list(as_column(x)))
  }
}

isStreaming <- function(x) {
  plan_of(x)
  FALSE
}

getNumPartitions <- function(x) {
  as.integer(strings_in(request("partitions", proto("Plan", root = plan_of(x)))$T[[1L]]))
}

# Keeping rows.

cache <- function(x) {
  analyze("persist", relation = plan_of(x))
  x
}

persist <- function(x, newLevel) {
  stems <- c("MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "MEMORY_AND_DISK_SER", "DISK_ONLY")
  level <- match.arg(newLevel, c(stems, paste0(stems, "_2"), "DISK_ONLY_3", "OFF_HEAP"))
  analyze("persist", relation = plan_of(x), storage_level = proto("StorageLevel",
    use_disk = grepl("DISK|HEAP", level), use_memory = grepl("MEMORY|HEAP", level), use_off_heap = level == "OFF_HEAP",
    deserialized = grepl("^MEMORY", level) && !grepl("SER", level),
    replication = 1L + grepl("2", level) + 2L * grepl("3", level)
  ))
  x
}

unpersist <- function(x, blocking = TRUE) {
  analyze("unpersist", relation = plan_of(x), blocking = blocking)
  x
}

checkpoint <- function(x, eager = TRUE) {
  kept <- run_command("checkpoint_command", relation = plan_of(x), eager = eager, result = "checkpoint_command_result")
  new_dataframe(proto("Relation", cached_remote_relation = kept))
}

localCheckpoint <- checkpoint

setCheckpointDir <- function(directory) {
  invisible(configure("set", proto_pairs(list(spark.checkpoint.dir = directory))))
}
