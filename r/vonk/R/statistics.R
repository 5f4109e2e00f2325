# Statistics of whole DataFrames.

describe <- function(x, ...) verb(x, "describe", cols = unlist(list(...)))

summary.SparkDataFrame <- function(object, ...) verb(object, "summary", statistics = unlist(list(...)))

statistic <- function(.frame, .choice, ...) {
  fetch(relation(.choice, input = plan_of(.frame), ...))
}

crosstab <- function(x, col1, col2) statistic(x, "crosstab", col1 = col1, col2 = col2)

cov <- function(x, ...) {
  of_frame <- function(colName1, colName2) statistic(x, "cov", col1 = colName1, col2 = colName2)[[1L]]
  if (is_frame(x)) of_frame(...) else if (is_column(x) || is.character(x)) covar_samp(x, ...) else stats::cov(x, ...)
}

corr <- function(x, ...) {
  of_frame <- function(colName1, colName2, method = "pearson") {
    statistic(x, "corr", col1 = colName1, col2 = colName2, method = method)[[1L]]
  }
  if (is_frame(x)) of_frame(...) else sql_call("corr", as_columns(list(x, ...)))
}

approxQuantile <- function(x, cols, probabilities, relativeError) {
  quantiles <- statistic(x, "approx_quantile",
    cols = cols, probabilities = as.double(probabilities), relative_error = as.double(relativeError)
  )[[1L]][[1L]]
  if (length(cols) == 1L) quantiles[[1L]] else quantiles
}

freqItems <- function(x, cols, support = 0.01) statistic(x, "freq_items", cols = cols, support = as.double(support))

sampleBy <- function(x, col, fractions, seed = fresh_seed()) {
  stratum <- function(name, fraction) {
    proto("Fraction", stratum = proto("literal", string = name), fraction = as.double(fraction))
  }
  verb(x, "sample_by",
    col = part(as_column(col), "bytes"), fractions = Map(stratum, names(fractions), fractions), seed = long(seed)
  )
}
