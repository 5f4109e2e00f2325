# Installs packages into one folder for RInstaller.java, with all that they need beyond R's own library. It prints a
# line "locked name==version" for each, after those that it depends on, or "conflict ..." and fails.

given <- function(name) Filter(nzchar, strsplit(Sys.getenv(paste0("VONK_R_", name)), "\n", fixed = TRUE)[[1]])
target <- given("TARGET")
builds <- given("BUILDS")
wanted <- given("WANTED")

is_file <- function(text) endsWith(text, ".tar.gz")
name_of <- function(text) sub("[_=].*", "", basename(text))
version_of <- function(text) sub("^[^_=]*[_=]*", "", sub("[.]tar[.]gz$", "", basename(text)))
versions <- function(texts) stats::setNames(version_of(texts), name_of(texts))

files <- stats::setNames(Filter(is_file, wanted), name_of(Filter(is_file, wanted)))
# The first version given for a name counts.
exact <- Filter(nzchar, c(versions(wanted), versions(given("PINNED")), versions(given("KEPT"))))

# The user's other libraries are left out, or the lock would lack what happens to be in them. `arrow` may be there.
own_arrow <- system.file(package = "arrow")
.libPaths(c(target, given("DEFAULTS")), include.site = FALSE)
if (nzchar(own_arrow) && !nzchar(system.file(package = "arrow"))) {
  .libPaths(c(.libPaths(), dirname(own_arrow)), include.site = FALSE)
}
repos <- getOption("repos")
repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
available <- NULL # For the linter. The repositories are asked only once this is needed.
delayedAssign("available", utils::available.packages(repos = repos))

fields <- c("Package", "Version", "Depends", "Imports", "LinkingTo")
needs <- function(description) {
  entries <- trimws(unlist(strsplit(stats::na.omit(description[fields[-(1:2)]]), ",")))
  entries <- gsub("\\s+", " ", entries[nzchar(entries)])
  entries <- stats::setNames(entries, sub("[ (].*", "", entries))
  entries[names(entries) != "R"]
}

installed_version <- function(name, folders = .libPaths()) {
  path <- find.package(name, folders, quiet = TRUE)
  if (length(path)) read.dcf(file.path(path[1], "DESCRIPTION"), "Version")[[1]] else ""
}

satisfies <- function(version, entry) {
  bound <- regmatches(entry, regexec("[(] *([<>=!]+) *([0-9.-]+)", entry))[[1]]
  nzchar(version) && (!length(bound) || match.fun(bound[2])(package_version(version), package_version(bound[3])))
}

# A version that is no longer the newest lies in the repository's archive.
fetch_archived <- function(name, version) {
  file <- file.path(tempdir(), paste0(name, "_", version, ".tar.gz"))
  for (url in file.path(utils::contrib.url(repos, "source"), "Archive", name, basename(file))) {
    if (tryCatch(utils::download.file(url, file, quiet = TRUE) == 0, condition = function(e) FALSE)) {
      return(file)
    }
  }
  stop("No repository has ", name, " ", version, ".", call. = FALSE)
}

describe_file <- function(file, name) {
  utils::untar(file, file.path(name, "DESCRIPTION"), exdir = tempdir())
  read.dcf(file.path(tempdir(), name, "DESCRIPTION"), fields)[1, ]
}

install <- function(name) {
  if (dir.exists(file.path(target, name))) {
    return()
  }
  newest <- if (!name %in% names(files) && name %in% rownames(available)) available[name, "Version"] else ""
  version <- if (name %in% names(exact)) exact[[name]] else newest
  if (!nzchar(version)) stop("No repository has the package ", name, ".", call. = FALSE)
  file <- if (name %in% names(files)) files[[name]] else if (version != newest) fetch_archived(name, version)
  description <- if (is.null(file)) available[name, fields] else describe_file(file, name)
  entries <- needs(description)
  for (other in names(entries)) {
    # What R has itself serves, unless it is too old or another version is asked for.
    found <- installed_version(other)
    asked <- other %in% c(names(files), name_of(given("KEPT")), names(Filter(nzchar, versions(wanted))))
    if (!(other == "arrow" && nzchar(found)) && (asked || !satisfies(found, entries[[other]]))) install(other)
    if (!satisfies(installed_version(other), entries[[other]])) {
      cat("\nconflict ", name, " ", version, " needs ", entries[[other]], ", but ", other, " is at ", sep = "")
      cat(installed_version(other), ".\n", sep = "")
      quit(status = 1)
    }
  }
  build(name, version, file)
  cat("\nlocked ", name, "==", version, "\n", sep = "")
}

# Compiling is slow, so what came from a repository is kept for the next resolution.
build <- function(name, version, file) {
  kept <- file.path(builds, paste0(name, "_", version))
  is_local <- name %in% names(files)
  if (!is_local && dir.exists(kept)) {
    file.copy(file.path(kept, name), target, recursive = TRUE)
  } else if (is.null(file)) {
    utils::install.packages(name, target, repos, dependencies = FALSE)
  } else {
    utils::install.packages(file, target, repos = NULL, type = "source")
  }
  if (installed_version(name, target) != version) stop("R could not install ", name, " ", version, ".", call. = FALSE)
  if (!is_local && !dir.exists(kept)) {
    draft <- tempfile(tmpdir = builds)
    dir.create(draft, recursive = TRUE)
    if (!(file.copy(file.path(target, name), draft, recursive = TRUE) && file.rename(draft, kept))) {
      unlink(draft, recursive = TRUE)
    }
  }
}

for (name in name_of(wanted)) install(name)
