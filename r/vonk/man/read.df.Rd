\name{read.df}
\title{Read and Write Files}
\alias{read.df} \alias{loadDF} \alias{read.json} \alias{read.orc} \alias{read.parquet} \alias{read.text}
\alias{read.jdbc} \alias{write.df} \alias{saveDF} \alias{write.json} \alias{write.orc} \alias{write.parquet}
\alias{write.text} \alias{write.jdbc} \alias{saveAsTable} \alias{insertInto}
\description{
Formats and options are Spark's. A relative path starts at R's working folder.
}
\usage{
read.df(path = NULL, source = NULL, schema = NULL, na.strings = "NA", ...)
loadDF(path = NULL, source = NULL, schema = NULL, ...)
read.json(path, ...)
read.orc(path, ...)
read.parquet(path, ...)
read.text(path, ...)
read.jdbc(url, tableName, partitionColumn = NULL, lowerBound = NULL, upperBound = NULL,
  numPartitions = 0L, predicates = list(), ...)
write.df(df, path = NULL, source = NULL, mode = "error", partitionBy = NULL, ...)
saveDF(df, path = NULL, source = NULL, mode = "error", partitionBy = NULL, ...)
write.json(x, path, mode = "error", ...)
write.orc(x, path, mode = "error", ...)
write.parquet(x, path, mode = "error", ...)
write.text(x, path, mode = "error", ...)
write.jdbc(x, url, tableName, mode = "error", ...)
saveAsTable(df, tableName, source = NULL, mode = "error", ..., partitionBy = NULL)
insertInto(x, tableName, overwrite = FALSE)
}
\arguments{
  \item{x, df}{A \code{SparkDataFrame}.}
  \item{path}{A file, folder or pattern. The readers take several.}
  \item{source}{A format, such as \code{"csv"}, \code{"parquet"} or \code{"delta"}. By default, that of
    \code{spark.sql.sources.default}.}
  \item{schema}{A \code{\link{structType}}, or a string such as \code{"a INT, b STRING"}.}
  \item{na.strings}{What stands for null in a CSV file.}
  \item{...}{The format's options, by name.}
  \item{mode}{\code{"error"}, \code{"errorifexists"}, \code{"append"}, \code{"overwrite"} or \code{"ignore"}.}
  \item{partitionBy}{The columns whose values name folders.}
  \item{url}{A JDBC address.}
  \item{tableName}{A table's name.}
  \item{partitionColumn, lowerBound, upperBound, numPartitions}{Cut the read into ranges of one column.}
  \item{predicates}{A condition in SQL for each partition.}
  \item{overwrite}{Whether the table's rows are replaced.}
}
\value{The readers return a \code{SparkDataFrame}.}
\examples{
\dontrun{
people <- read.df("people.csv", "csv", header = TRUE, inferSchema = TRUE)
write.df(people, "people", "parquet", mode = "overwrite")
}
}
