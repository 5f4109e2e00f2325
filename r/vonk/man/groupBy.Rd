\name{groupBy}
\title{Groups and Statistics}
\alias{groupBy} \alias{group_by} \alias{rollup} \alias{cube} \alias{pivot} \alias{agg} \alias{summarize}
\alias{count} \alias{avg} \alias{unpivot} \alias{melt} \alias{describe} \alias{crosstab} \alias{cov} \alias{corr}
\alias{approxQuantile} \alias{freqItems} \alias{sampleBy}
\description{
\code{count}, \code{avg}, \code{mean}, \code{sum}, \code{min} and \code{max} take a grouping and the names of
columns, or one Column. \code{count} of a \code{SparkDataFrame} is its number of rows. \code{summary} works too.
}
\usage{
groupBy(x, ...)
group_by(x, ...)
rollup(x, ...)
cube(x, ...)
pivot(x, colname, values = list())
agg(x, ...)
summarize(x, ...)
count(x)
avg(x, ...)
unpivot(x, ids, values, variableColumnName, valueColumnName)
melt(x, ids, values, variableColumnName, valueColumnName)
describe(x, ...)
crosstab(x, col1, col2)
cov(x, ...)
corr(x, ...)
approxQuantile(x, cols, probabilities, relativeError)
freqItems(x, cols, support = 0.01)
sampleBy(x, col, fractions, seed = fresh_seed())
}
\arguments{
  \item{x}{A \code{SparkDataFrame}, a grouping or a Column.}
  \item{...}{Columns or their names. \code{agg} takes aggregates, named as they are to be called, or pairs such as
    \code{age = "max"}.}
  \item{colname, col, col1, col2, cols}{Names of columns.}
  \item{values}{The values that become columns, or the columns that become rows.}
  \item{ids}{The columns that stay.}
  \item{variableColumnName, valueColumnName}{The names of the two new columns.}
  \item{probabilities, relativeError}{Which quantiles, and how exactly.}
  \item{support}{The least share of the rows that a frequent value has.}
  \item{fractions}{A list of shares, named by the column's values.}
  \item{seed}{Makes the draw repeatable.}
}
\value{A grouping, a \code{SparkDataFrame}, or a statistic as an R value.}
\examples{
\dontrun{
df <- createDataFrame(mtcars)
head(summarize(groupBy(df, "cyl"), cars = n(df$mpg), best = max(df$mpg)))
}
}
