# Runs lintr on all R code. Start it in the project's root.

# lintr looks up the package's own functions in its installed form.
library_folder <- tempfile()
dir.create(library_folder)
install <- c("INSTALL", "--no-docs", "--no-byte-compile", "--no-test-load", "-l", library_folder, "r/vonk", "r/SparkR")
stopifnot(tools::Rcmd(install, stdout = FALSE, stderr = FALSE) == 0)
.libPaths(c(library_folder, .libPaths()))
# Workers run some of them too.
attach(as.list(asNamespace("vonk")), name = "vonk", warn.conflicts = FALSE)

complaints <- function(file) {
  with(as.data.frame(lintr::lint(file)), sprintf("%s:%d: %s [%s]", filename, line_number, message, linter))
}

folders <- c("r", "tests", "benchmarks", "scripts", Sys.glob("modules/*/src"))
files <- list.files(folders, "[.]R$", recursive = TRUE, full.names = TRUE)
found <- unlist(parallel::mclapply(files, complaints))
writeLines(as.character(found))
quit(status = length(found) > 0)
