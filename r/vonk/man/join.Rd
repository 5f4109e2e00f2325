\name{join}
\title{Joins and Set Operations}
\alias{join} \alias{crossJoin} \alias{union} \alias{unionAll} \alias{unionByName} \alias{intersect}
\alias{intersectAll} \alias{except} \alias{exceptAll}
\description{
\code{union} keeps repeated rows. \code{rbind} and \code{merge} work too; \code{merge} keeps the common columns of
both sides, with the suffixes \code{_x} and \code{_y}.
}
\usage{
join(x, y, joinExpr = NULL, joinType = NULL)
crossJoin(x, y)
union(x, y)
unionAll(x, y)
unionByName(x, y, allowMissingColumns = FALSE)
intersect(x, y)
intersectAll(x, y)
except(x, y)
exceptAll(x, y)
}
\arguments{
  \item{x, y}{\code{SparkDataFrame}s.}
  \item{joinExpr}{A condition on the columns of both.}
  \item{joinType}{\code{"inner"}, \code{"left"}, \code{"right"}, \code{"full"}, \code{"semi"}, \code{"anti"},
    \code{"cross"}, or another of Spark's names for these.}
  \item{allowMissingColumns}{Whether a column that one side lacks is null there.}
}
\value{A \code{SparkDataFrame}.}
\examples{
\dontrun{
join(orders, customers, orders$customer == customers$id, "left")
}
}
