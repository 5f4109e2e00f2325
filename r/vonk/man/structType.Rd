\name{structType}
\title{Schemas}
\alias{structType} \alias{structField} \alias{schema} \alias{printSchema} \alias{dtypes} \alias{columns}
\alias{colnames} \alias{colnames<-} \alias{coltypes} \alias{coltypes<-} \alias{ncol} \alias{isStreaming}
\alias{getNumPartitions} \alias{explain}
\description{
A \code{structType} has \code{$fields()}. Each field has \code{$name()}, \code{$nullable()},
\code{$dataType.simpleString()} and \code{$dataType.toString()}. \code{names}, \code{dim}, \code{nrow} and \code{str}
work on a \code{SparkDataFrame} too.
}
\usage{
structType(x, ...)
structField(x, type, nullable = TRUE)
schema(x)
printSchema(x)
dtypes(x)
columns(x)
colnames(x, ...)
colnames(x) <- value
coltypes(x)
coltypes(x) <- value
ncol(x)
isStreaming(x)
getNumPartitions(x)
explain(x, extended = FALSE, mode = NULL)
}
\arguments{
  \item{x}{A \code{SparkDataFrame}. For \code{structField}, a name. For \code{structType}, a field, or a string such
    as \code{"a INT, b STRING"}.}
  \item{...}{More fields.}
  \item{type}{A type of Spark's or R's, such as \code{"array<string>"} or \code{"numeric"}.}
  \item{nullable}{Whether the field may be null.}
  \item{value}{A name or type for each column. The type \code{NA} changes nothing.}
  \item{extended}{Whether to show the logical plans too.}
  \item{mode}{\code{"simple"}, \code{"extended"}, \code{"cost"} or \code{"formatted"}.}
}
\value{A schema, a field, or the columns' names or types.}
\examples{
\dontrun{
structType(structField("name", "string"), structField("age", "integer"))
}
}
