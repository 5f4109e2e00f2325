# The work of frames.py, in R. The arguments are the number of rows and of runs.
suppressPackageStartupMessages(library(SparkR))
sparkR.session()
arguments <- as.integer(commandArgs(trailingOnly = TRUE))

id <- seq_len(arguments[[1]]) - 1L
local <- data.frame(id = id, key = id %% 1000L, value = (id %% 977L) / 4, label = paste0("label ", id %% 50000L))
frame <- createDataFrame(local, numPartitions = parallel::detectCores())

total <- function(rows) collect(agg(rows, sum(abs(rows$value))))[[1]]

scaled <- function(x) {
  x$value <- x$value * 2 + x$key
  x
}

centred <- function(key, x) {
  x$value <- x$value - mean(x$value)
  x
}

work <- list(
  createDataFrame = function() total(createDataFrame(local)),
  collect = function() sum(collect(frame)$value),
  dapply = function() total(dapply(frame, scaled, schema(frame))),
  gapply = function() total(gapply(frame, "key", centred, schema(frame)))
)
for (run in seq_len(arguments[[2]])) {
  for (name in names(work)) {
    seconds <- system.time(answer <- work[[name]](), gcFirst = FALSE)[["elapsed"]]
    cat(sprintf("result\t%s\t%f\t%.0f\n", name, seconds, answer))
  }
}
