# vonk has methods for these functions of R's own. Scripts may still call them as `SparkR::head`.
.generics <- list(
  base = c(
    "abs", "acos", "acosh", "as.data.frame", "asin", "asinh", "atan", "atanh", "ceiling", "cos", "cosh", "dim", "exp",
    "expm1", "floor", "is.nan", "length", "log", "log10", "log1p", "log2", "max", "mean", "merge", "min", "names",
    "nrow", "rbind", "round", "sign", "sin", "sinh", "sqrt", "subset", "sum", "summary", "tan", "tanh", "transform",
    "trunc", "unique", "with"
  ),
  methods = "show",
  stats = c("alias", "na.omit", "window"),
  utils = c("head", "str")
)

# R works out what to export only after this has run.
.onLoad <- function(libname, pkgname) {
  home <- asNamespace(pkgname)
  borrowed <- c(.generics, list(vonk = getNamespaceExports("vonk")))
  for (package in names(borrowed)) {
    for (name in borrowed[[package]]) assign(name, getExportedValue(package, name), home)
  }
}
