# Installs the packages whose sources `RPackages.java` has put in the given folder. More libraries may follow it.

folder <- commandArgs(trailingOnly = TRUE)[[1]]
.libPaths(c(commandArgs(trailingOnly = TRUE)[-1], .libPaths()))

fail <- function(...) {
  cat(..., "\n", sep = "")
  quit(status = 1)
}

if (getRversion() < "4.3") {
  fail("This is R ", format(getRversion()), ", and Vonk needs 4.3 or later.")
}
if (!nzchar(system.file(package = "arrow"))) {
  fail("This R lacks the package `arrow`. Run install.packages(\"arrow\") in it.")
}

arguments <- c("-l", file.path(folder, "home", "R", "lib"), file.path(folder, c("vonk", "SparkR")))
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = ":"))
quit(status = tools::Rcmd(c("INSTALL", "--no-docs", "--no-test-load", shQuote(arguments))))
