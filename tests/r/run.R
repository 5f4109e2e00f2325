# Runs the tests of the R package, as a job of `vonk submit`. An argument chooses files by a pattern.
library(testthat)
suppressPackageStartupMessages(library(SparkR))
sparkR.session(spark.sql.session.timeZone = "UTC", spark.sql.warehouse.dir = tempfile())

folder <- dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
Sys.setenv(TESTTHAT_EDITION = "3")
test_dir(folder, filter = c(commandArgs(trailingOnly = TRUE), "")[[1]], reporter = "check", stop_on_warning = TRUE)
