\name{dapply}
\title{Run an R Function on Partitions or Groups}
\alias{dapply} \alias{dapplyCollect} \alias{gapply} \alias{gapplyCollect} \alias{spark.lapply}
\description{
The function runs in R worker processes, on each partition or group that has rows, and returns a \code{data.frame}.
Its columns are matched to the schema by position. The \code{Collect} forms need no schema.

The function takes along the variables and functions that its code names, as they are at the time of the call.
Attached packages need no \code{library()} inside it. What it prints goes to the server's standard error. Its errors
arrive with their message and calls.
}
\usage{
dapply(x, func, schema)
dapplyCollect(x, func)
gapply(x, ...)
gapplyCollect(x, ...)
spark.lapply(list, func)
}
\arguments{
  \item{x}{A \code{SparkDataFrame}. \code{gapply} also takes a grouping.}
  \item{func}{For \code{dapply}, a function of a \code{data.frame}. For \code{gapply}, of a list of the keys and a
    \code{data.frame}.}
  \item{schema}{A \code{\link{structType}}, or a string such as \code{"a INT, b STRING"}.}
  \item{...}{\code{cols}, the columns to group by, unless \code{x} is a grouping; then \code{func}; then, for
    \code{gapply}, \code{schema}.}
  \item{list}{The items, each of which is passed to \code{func}.}
}
\value{\code{dapply} and \code{gapply} return a \code{SparkDataFrame}, the \code{Collect} forms a \code{data.frame}, and
\code{spark.lapply} a list.}
\examples{
\dontrun{
slope <- function(key, x) data.frame(key, coef(lm(mpg ~ wt, x))[["wt"]])
collect(gapply(createDataFrame(mtcars), "cyl", slope, "cyl DOUBLE, slope DOUBLE"))
}
}
