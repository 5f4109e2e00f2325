\name{select}
\title{Choose, Add and Rename Columns}
\alias{select} \alias{selectExpr} \alias{withColumn} \alias{mutate} \alias{withColumnRenamed} \alias{rename}
\alias{drop} \alias{toJSON}
\description{
\code{df$name} and \code{df[["name"]]} give a \link[=column]{Column}, and can be assigned to. \code{df[rows,
columns]}, \code{subset}, \code{transform}, \code{with} and \code{alias} work too.
}
\usage{
select(x, col, ...)
selectExpr(x, expr, ...)
withColumn(x, colName, col)
mutate(.data, ...)
withColumnRenamed(x, existingCol, newCol)
rename(x, ...)
drop(x, col, ...)
toJSON(x)
}
\arguments{
  \item{x, .data}{A \code{SparkDataFrame}.}
  \item{col, ...}{Columns or their names. For \code{mutate} and \code{rename}, named as they are to be called.}
  \item{expr}{An expression in SQL.}
  \item{colName, existingCol, newCol}{A column's name.}
}
\value{A \code{SparkDataFrame}.}
\examples{
\dontrun{
df <- createDataFrame(faithful)
df$seconds <- df$waiting * 60
select(df, "eruptions", "seconds")
}
}
