\name{column}
\title{Columns}
\alias{column} \alias{lit} \alias{expr} \alias{cast} \alias{between} \alias{when} \alias{otherwise} \alias{ifelse}
\alias{\%in\%} \alias{\%<=>\%} \alias{getItem} \alias{getField} \alias{withField} \alias{dropFields} \alias{substr}
\alias{startsWith} \alias{endsWith} \alias{asc} \alias{asc_nulls_first} \alias{asc_nulls_last} \alias{desc}
\alias{desc_nulls_first} \alias{desc_nulls_last}
\description{
A Column is an expression. R's arithmetic, comparisons and logic work on it, and so do \code{alias}, \code{length},
\code{is.na}, \code{is.nan}, \code{window} and the mathematical functions, such as \code{round} and \code{log}.
\code{\%<=>\%} is an equality under which null equals null. Functions with a namesake in R call that for anything but
a Column.
}
\usage{
column(x)
lit(x)
expr(x)
cast(x, dataType)
between(x, bounds)
when(condition, value)
otherwise(x, value)
ifelse(test, yes, no)
x \%in\% table
x \%<=>\% value
getItem(x, key)
getField(x, name)
withField(x, fieldName, col)
dropFields(x, ...)
substr(x, start, stop)
startsWith(x, prefix)
endsWith(x, suffix)
asc(x)
asc_nulls_first(x)
asc_nulls_last(x)
desc(x)
desc_nulls_first(x)
desc_nulls_last(x)
}
\arguments{
  \item{x}{A Column. For \code{column}, a name; for \code{lit}, a value; for \code{expr}, SQL.}
  \item{dataType}{One of Spark's types.}
  \item{bounds}{The least and the greatest value.}
  \item{condition, test}{A Column of logicals.}
  \item{value, yes, no, col, prefix, suffix}{A Column or a value.}
  \item{table}{Values.}
  \item{key, name, fieldName, ...}{A position from 0, a map's key, or the names of a struct's members.}
  \item{start, stop}{The first and last position, from 1.}
}
\value{A Column.}
\examples{
ifelse(column("age") >= 18, "adult", "child")
}
