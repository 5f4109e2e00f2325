# What a function needs in order to run in another R process.
#
# `serialize` would take all of a function's enclosing environments, used or not, and nothing of the global one. So
# the enclosing environments are copied with only the variables that the code names. Global variables, and those of
# attached packages, go to the worker's global environment.

# Every Rscript has these attached. This package is of no use to a worker, and its names, such as `n` and `count`,
# are often those of columns.
shared_packages <- paste0(
  "package:", c("stats", "graphics", "grDevices", "utils", "datasets", "methods", "vonk", "SparkR")
)

packed_closure <- function(func) {
  packing <- list2env(list(globals = new.env(), copies = utils::hashtab("address"), seen = utils::hashtab("address")))
  func <- packed_value(func, packing)
  list(func = func, globals = as.list(packing$globals, all.names = TRUE))
}

packed_value <- function(value, packing) {
  if (typeof(value) == "closure" && !isS4(value) && !isNamespace(environment(value))) {
    home <- environment(value)
    value <- utils::removeSource(value)
    environment(value) <- copy_of(home, packing)
    for (name in setdiff(names_in(c(formals(value), body(value))), names(formals(value)))) carry(name, home, packing)
    for (name in strings_among(body(value))) carry(name, home, packing, "function")
  } else if (inherits(value, "formula") && !is.null(home <- environment(value))) {
    environment(value) <- copy_of(home, packing)
    for (name in all.names(value)) carry(name, home, packing)
  } else if (is.list(value) && !isS4(value)) {
    value <- packed_list(value, packing)
  } else if (is.environment(value) && !is_shared(value) && !isS4(value)) {
    carry_for_methods(value, packing)
  }
  value
}

packed_list <- function(value, packing) {
  items <- unclass(value)
  deep <- which(!vapply(items, is.atomic, NA))
  if (length(deep) && typeof(items) == "list") {
    items[deep] <- lapply(items[deep], packed_value, packing)
    value <- `oldClass<-`(items, oldClass(value))
  }
  value
}

# An environment is an object, which travels whole. Its functions still need their global variables.
carry_for_methods <- function(object, packing) {
  if (is.null(packing$seen[[object]])) {
    packing$seen[[object]] <- TRUE
    for (name in ls(object, all.names = TRUE)) {
      if (!bindingIsActive(name, object)) try(packed_value(get(name, object), packing), silent = TRUE)
    }
  }
}

# Whether `serialize` writes only the name of this environment.
is_shared <- function(home) {
  identical(home, emptyenv()) || identical(home, topenv(home))
}

copy_of <- function(home, packing) {
  if (is_shared(home)) {
    return(home)
  }
  if (is.null(packing$copies[[home]])) {
    packing$copies[[home]] <- new_frame_like(home, copy_of(parent.env(home), packing))
  }
  packing$copies[[home]]
}

# Only a call can make an environment that has dots.
new_frame_like <- function(home, parent) {
  if (!exists("...", home, inherits = FALSE)) {
    return(new.env(parent = parent))
  }
  make <- function(...) (function(...) base::environment())(...)
  values <- tryCatch(eval(quote(base::list(...)), home), error = function(error) list())
  copy <- do.call(`environment<-`(make, baseenv()), values, quote = TRUE)
  eval(quote(base::list(...)), copy)
  `parent.env<-`(copy, parent)
}

carry <- function(name, home, packing, mode = "any") {
  # A call looks past variables that are no functions, so every definition up to the first function may be needed.
  while (!identical(home, emptyenv()) && !identical(home, baseenv()) && !isNamespace(home)) {
    skipped <- is.element(environmentName(home), c(shared_packages, "Autoloads"))
    if (!skipped && tryCatch(exists(name, home, mode = mode, inherits = FALSE), error = function(error) FALSE)) {
      if (carry_from(name, home, packing)) break
      mode <- "function"
    }
    home <- parent.env(home)
  }
  carry_methods(name, packing)
}

# Returns whether the variable is a function. An argument that was never given is left behind.
carry_from <- function(name, home, packing) {
  found <- tryCatch(list(get(name, home)), error = function(error) NULL)
  searched <- is_shared(home) || is.element(environmentName(home), search())
  target <- if (searched) packing$globals else copy_of(home, packing)
  if (!is.null(found) && !exists(name, target, inherits = FALSE)) {
    # Taken before it is packed, since functions may call each other.
    assign(name, NULL, target)
    assign(name, packed_value(found[[1L]], packing), target)
  }
  is.function(found[[1L]])
}

# No code names the S3 methods that a script defines.
carry_methods <- function(generic, packing) {
  global <- names(globalenv())
  for (name in global[startsWith(global, paste0(generic, "."))]) {
    if (is.function(get(name, globalenv()))) carry_from(name, globalenv(), packing)
  }
}

# The names that code may look up. Those after `$` and around `::` are none.
names_in <- function(code) {
  if (is.name(code)) {
    setdiff(as.character(code), c("", "..."))
  } else if (is.call(code) && is.name(code[[1L]]) && is.element(as.character(code[[1L]]), c("::", ":::"))) {
    character()
  } else if (is.call(code) && is.name(code[[1L]]) && is.element(as.character(code[[1L]]), c("$", "@"))) {
    c(as.character(code[[1L]]), names_in(code[[2L]]))
  } else if (is.call(code) && identical(code[[1L]], quote(`<-`)) && is.call(code[[2L]])) {
    # `f(x) <- y` calls `f<-`.
    c(paste0(names_in(code[[2L]]), "<-"), names_in(as.list(code)))
  } else if (is.call(code) || is.list(code) || is.pairlist(code)) {
    unique(unlist(lapply(as.list(code), names_in)))
  }
}

# `do.call` and `sapply` take a function by its name.
strings_among <- function(code) {
  if (is.character(code)) {
    code[!is.na(code) & nzchar(code) & nchar(code, "bytes") < 256L]
  } else if (is.call(code)) {
    unique(unlist(lapply(as.list(code), strings_among)))
  }
}
