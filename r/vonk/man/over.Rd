\name{over}
\title{Windows}
\alias{over} \alias{windowPartitionBy} \alias{windowOrderBy} \alias{partitionBy} \alias{rowsBetween}
\alias{rangeBetween}
\description{
\code{\link{orderBy}} orders a window too.
}
\usage{
over(x, window)
windowPartitionBy(col, ...)
windowOrderBy(col, ...)
partitionBy(x, col, ...)
rowsBetween(x, start, end)
rangeBetween(x, start, end)
}
\arguments{
  \item{x}{A window. For \code{over}, an aggregate or a window function.}
  \item{window}{A window.}
  \item{col, ...}{Columns or their names.}
  \item{start, end}{Offsets from the current row. \code{-Inf} and \code{Inf} are no bounds.}
}
\value{A window, or from \code{over} a Column.}
\examples{
over(rank(), orderBy(windowPartitionBy("cyl"), "mpg"))
}
