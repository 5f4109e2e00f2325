\name{sql}
\title{SQL, Views and the Catalog}
\alias{sql} \alias{tableToDF} \alias{createOrReplaceTempView} \alias{registerTempTable} \alias{dropTempView}
\alias{dropTempTable} \alias{createTable} \alias{tables} \alias{tableNames} \alias{listTables} \alias{listColumns}
\alias{listDatabases} \alias{listFunctions} \alias{tableExists} \alias{databaseExists} \alias{functionExists}
\alias{currentDatabase} \alias{setCurrentDatabase} \alias{cacheTable} \alias{uncacheTable} \alias{clearCache}
\alias{refreshTable} \alias{refreshByPath} \alias{recoverPartitions}
\description{
\code{sql} runs a command at once. A query runs when its rows are asked for.
}
\usage{
sql(sqlQuery)
tableToDF(tableName)
createOrReplaceTempView(x, viewName)
registerTempTable(x, tableName)
dropTempView(viewName)
dropTempTable(tableName)
createTable(tableName, path = NULL, source = NULL, schema = NULL, ...)
tables(databaseName = NULL)
tableNames(databaseName = NULL)
listTables(databaseName = NULL)
listColumns(tableName, databaseName = NULL)
listDatabases()
listFunctions(databaseName = NULL)
tableExists(tableName)
databaseExists(databaseName)
functionExists(functionName)
currentDatabase()
setCurrentDatabase(databaseName)
cacheTable(tableName)
uncacheTable(tableName)
clearCache()
refreshTable(tableName)
refreshByPath(path)
recoverPartitions(tableName)
}
\arguments{
  \item{sqlQuery}{One statement.}
  \item{x}{A \code{SparkDataFrame}.}
  \item{viewName, tableName, databaseName, functionName}{A name.}
  \item{path, source, schema, ...}{As for \code{\link{read.df}}.}
}
\value{Queries, tables and listings are \code{SparkDataFrame}s.}
\examples{
\dontrun{
createOrReplaceTempView(createDataFrame(faithful), "faithful")
head(sql("SELECT waiting, count(*) FROM faithful GROUP BY waiting"))
}
}
