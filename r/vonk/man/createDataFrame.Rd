\name{createDataFrame}
\title{Move Data Between R and Vonk}
\alias{createDataFrame} \alias{as.DataFrame} \alias{collect} \alias{take} \alias{showDF} \alias{listToStruct}
\description{
Rows move in Arrow batches. \code{head} and \code{as.data.frame} collect too.

\tabular{ll}{
\strong{Spark} \tab \strong{R} \cr
boolean \tab logical \cr
tinyint, smallint, int \tab integer \cr
bigint, float, double, decimal \tab numeric \cr
string \tab character, or factor \cr
binary \tab raw \cr
date, timestamp \tab Date, POSIXct \cr
timestamp_ntz \tab POSIXct, in UTC \cr
day-time interval, time \tab difftime \cr
array \tab list \cr
map \tab environment \cr
struct \tab named list of class \code{struct}
}

Null is \code{NA}, and \code{NaN} from R becomes null. A dot in a column's name becomes an underscore, with a
warning.
}
\usage{
createDataFrame(data, schema = NULL, samplingRatio = 1, numPartitions = NULL)
as.DataFrame(data, schema = NULL, samplingRatio = 1, numPartitions = NULL)
collect(x, stringsAsFactors = FALSE)
take(x, num)
showDF(x, numRows = 20, truncate = TRUE, vertical = FALSE)
listToStruct(list)
}
\arguments{
  \item{data}{A \code{data.frame}, or a list of rows.}
  \item{schema}{A \code{\link{structType}}, a string such as \code{"a INT, b STRING"}, or the columns' names.}
  \item{samplingRatio}{Not used: every row counts.}
  \item{numPartitions}{Into how many runs of rows the data is cut. By default, one.}
  \item{x}{A \code{SparkDataFrame}.}
  \item{stringsAsFactors}{Whether strings become factors.}
  \item{num, numRows}{How many rows.}
  \item{truncate}{Whether cells are cut to 20 characters, or to how many.}
  \item{vertical}{Whether each value has a line of its own.}
  \item{list}{A named list.}
}
\value{\code{createDataFrame} returns a \code{SparkDataFrame}; \code{collect} and \code{take} a \code{data.frame}.}
\examples{
\dontrun{
df <- createDataFrame(faithful)
head(df)
collect(df)
}
}
