\name{filter}
\title{Choose, Order, Spread and Keep Rows}
\alias{filter} \alias{where} \alias{limit} \alias{arrange} \alias{orderBy} \alias{distinct} \alias{dropDuplicates}
\alias{sample} \alias{sample_frac} \alias{randomSplit} \alias{dropna} \alias{fillna} \alias{repartition}
\alias{repartitionByRange} \alias{coalesce} \alias{hint} \alias{broadcast} \alias{cache} \alias{persist}
\alias{unpersist} \alias{checkpoint} \alias{localCheckpoint}
\description{
\code{unique} and \code{na.omit} work too. \code{filter} and \code{sample} call R's own for anything but a
\code{SparkDataFrame}. \code{coalesce} also takes Columns, and gives the first that is not null.
}
\usage{
filter(x, condition, ...)
where(x, condition)
limit(x, num)
arrange(x, col, ..., decreasing = FALSE, withinPartitions = FALSE)
orderBy(x, col, ...)
distinct(x)
dropDuplicates(x, ...)
sample(x, ...)
sample_frac(x, withReplacement = FALSE, fraction, seed = fresh_seed())
randomSplit(x, weights, seed = fresh_seed())
dropna(x, how = c("any", "all"), minNonNulls = NULL, cols = NULL)
fillna(x, value, cols = NULL)
repartition(x, numPartitions = NULL, col = NULL, ...)
repartitionByRange(x, numPartitions = NULL, col, ...)
coalesce(x, ...)
hint(x, name, ...)
broadcast(x)
cache(x)
persist(x, newLevel)
unpersist(x, blocking = TRUE)
checkpoint(x, eager = TRUE)
localCheckpoint(x, eager = TRUE)
}
\arguments{
  \item{x}{A \code{SparkDataFrame}. \code{orderBy} also takes a \link[=over]{window}.}
  \item{condition}{A Column, or a condition in SQL.}
  \item{col, cols}{Columns or their names.}
  \item{...}{More columns, or a hint's parameters. \code{sample} takes the arguments of \code{sample_frac}, and
    \code{coalesce} a number of partitions.}
  \item{num, numPartitions}{How many rows or partitions.}
  \item{decreasing}{For all columns, or for each.}
  \item{withinPartitions}{Whether each partition is sorted alone.}
  \item{withReplacement}{Whether a row may be drawn twice.}
  \item{fraction, weights}{The expected shares of the rows.}
  \item{seed}{Makes the draw repeatable.}
  \item{how, minNonNulls}{Drop a row if \code{"any"} or \code{"all"} of its values are null, or if fewer than this
    many are not.}
  \item{value}{What takes the place of null, or a list of that by column.}
  \item{name}{A hint's name.}
  \item{newLevel}{A storage level, such as \code{"MEMORY_AND_DISK"}.}
  \item{blocking, eager}{Not used: both happen at once.}
}
\value{A \code{SparkDataFrame}, or from \code{randomSplit} a list of them.}
\examples{
\dontrun{
df <- createDataFrame(faithful)
head(arrange(filter(df, df$waiting < 50), desc(df$eruptions)))
}
}
