# SQL, views and tables.

sql <- function(sqlQuery) {
  stopifnot(is.character(sqlQuery), length(sqlQuery) == 1L)
  new_dataframe(run_command("sql_command", input = relation("sql", query = sqlQuery), result = "sql_command_result"))
}

tableToDF <- function(tableName) {
  new_dataframe(relation("read", named_table = proto("NamedTable", unparsed_identifier = tableName)))
}

createOrReplaceTempView <- function(x, viewName) {
  run_command("create_dataframe_view", input = plan_of(x), name = viewName, replace = TRUE)
}

registerTempTable <- function(x, tableName) createOrReplaceTempView(x, tableName)

catalog_call <- function(choice, first = NULL, second = NULL) {
  names <- proto("Pair", first = first, second = second)
  proto("Relation", catalog = proto_field(field_numbers$catalog[[choice]], names))
}

catalog_value <- function(...) fetch(catalog_call(...))[[1L]]

catalog_command <- function(...) {
  request("execute", proto("Plan", root = catalog_call(...)))
  invisible()
}

# A listing is of this moment, and does not change with the catalog.
listing <- function(...) checkpoint(new_dataframe(catalog_call(...)))

currentDatabase <- function() catalog_value("current_database")
setCurrentDatabase <- function(databaseName) catalog_command("set_current_database", databaseName)
databaseExists <- function(databaseName) catalog_value("database_exists", databaseName)
tableExists <- function(tableName) catalog_value("table_exists", tableName)
functionExists <- function(functionName) catalog_value("function_exists", functionName)
listDatabases <- function() listing("list_databases")
listTables <- function(databaseName = NULL) listing("list_tables", databaseName)
listFunctions <- function(databaseName = NULL) listing("list_functions", databaseName)
listColumns <- function(tableName, databaseName = NULL) listing("list_columns", tableName, databaseName)
dropTempView <- function(viewName) catalog_value("drop_temp_view", viewName)
dropTempTable <- function(tableName) dropTempView(tableName)
cacheTable <- function(tableName) catalog_command("cache_table", tableName)
uncacheTable <- function(tableName) catalog_command("uncache_table", tableName)
clearCache <- function() catalog_command("clear_cache")
refreshTable <- function(tableName) catalog_command("refresh_table", tableName)
refreshByPath <- function(path) catalog_command("refresh_by_path", located(path))
recoverPartitions <- function(tableName) catalog_command("recover_partitions", tableName)

tables <- function(databaseName = NULL) {
  sql(paste("SHOW TABLES", if (!is.null(databaseName)) paste("IN", quoted(databaseName))))
}

tableNames <- function(databaseName = NULL) as.list(collect(tables(databaseName))$tableName)

createTable <- function(tableName, path = NULL, source = NULL, schema = NULL, ...) {
  table <- proto("CreateTable",
    table_name = tableName, path = located(path), source = source,
    schema = if (!is.null(schema)) schema_type(schema), options = proto_pairs(as_options(list(...)))
  )
  id <- proto("RelationCommon", plan_id = next_plan_id())
  describe_relation(c(relation("catalog", create_table = table), proto("Relation", common = id)))
  tableToDF(tableName)
}
