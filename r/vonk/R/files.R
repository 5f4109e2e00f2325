# Reading and writing files and tables.

# R's working folder can change, and the server's does not follow it.
located <- function(paths, patterns = FALSE) {
  if (is.null(paths)) {
    return(NULL)
  }
  if (!is.character(paths) || anyNA(paths) || !all(nzchar(paths))) {
    stop("A path must be a string that is not empty.", call. = FALSE)
  }
  paths <- path.expand(paths)
  folder <- if (patterns) gsub("([][{}*?\\\\])", "\\\\\\1", getwd()) else getwd()
  base::ifelse(grepl("^(/|[A-Za-z][A-Za-z0-9+.-]*:/)", paths), paths, file.path(folder, paths))
}

read_source <- function(source, path, schema, options, predicates = NULL) {
  files <- proto("DataSource",
    format = source, schema = schema_ddl(schema), options = proto_pairs(as_options(options)),
    paths = located(path, patterns = !identical(source, "delta")), predicates = predicates
  )
  new_dataframe(relation("read", data_source = files))
}

read.df <- function(path = NULL, source = NULL, schema = NULL, na.strings = "NA", ...) {
  options <- list(...)
  if (identical(source, "csv") && !"nullvalue" %in% tolower(names(options))) options$nullValue <- na.strings
  read_source(source, path, schema, options)
}

loadDF <- function(path = NULL, source = NULL, schema = NULL, ...) read.df(path, source, schema, ...)

reader <- function(source) {
  function(path, ...) read_source(source, path, NULL, list(...))
}

read.json <- reader("json")
read.orc <- reader("orc")
read.parquet <- reader("parquet")
read.text <- reader("text")

read.jdbc <- function(url, tableName, partitionColumn = NULL, lowerBound = NULL, upperBound = NULL,
                      numPartitions = 0L, predicates = list(), ...) {
  options <- list(url = url, dbtable = tableName, ...)
  if (!is.null(partitionColumn)) {
    options <- c(options, list(
      partitionColumn = partitionColumn, lowerBound = lowerBound, upperBound = upperBound,
      numPartitions = if (numPartitions > 0) numPartitions else sparkR.conf("spark.default.parallelism", 1L)[[1L]]
    ))
  }
  read_source("jdbc", NULL, NULL, options, predicates)
}

save_modes <- c(append = 1L, overwrite = 2L, error = 3L, errorifexists = 3L, ignore = 4L)

write_rows <- function(x, source, mode, options, ...) {
  if (!isTRUE(mode %in% names(save_modes))) {
    stop("`mode` is one of ", paste(names(save_modes), collapse = ", "), ".", call. = FALSE)
  }
  options$path <- located(options[["path"]])
  run_command("write_operation",
    input = plan_of(x), source = source, mode = save_modes[[mode]], options = proto_pairs(as_options(options)), ...
  )
}

write.df <- function(df, path = NULL, source = NULL, mode = "error", partitionBy = NULL, ...) {
  write_rows(df, source, mode, list(...), path = located(path), partitioning_columns = partitionBy)
}

saveDF <- write.df

writer <- function(source) {
  function(x, path, mode = "error", ...) write.df(x, path, source, mode, ...)
}

write.json <- writer("json")
write.orc <- writer("orc")
write.parquet <- writer("parquet")
write.text <- writer("text")

write.jdbc <- function(x, url, tableName, mode = "error", ...) {
  write_rows(x, "jdbc", mode, list(url = url, dbtable = tableName, ...))
}

saveAsTable <- function(df, tableName, source = NULL, mode = "error", ..., partitionBy = NULL) {
  table <- proto("SaveTable", table_name = tableName, save_method = 1L)
  write_rows(df, source, mode, list(...), table = table, partitioning_columns = partitionBy)
}

insertInto <- function(x, tableName, overwrite = FALSE) {
  table <- proto("SaveTable", table_name = tableName, save_method = 2L)
  write_rows(x, NULL, if (overwrite) "overwrite" else "append", list(), table = table)
}
