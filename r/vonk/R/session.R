# The one session of an R process, and the server that it may have started.

current <- new.env()
current$plan_id <- 0

active_session <- function() {
  if (is.null(current$socket)) {
    stop("There is no session. Call sparkR.session() first.", call. = FALSE)
  }
  if (current$process != Sys.getpid()) {
    stop("A forked process cannot use its parent's session.", call. = FALSE)
  }
  current
}

sparkR.session <- function(master = "", appName = "SparkR", sparkHome = NULL, sparkConfig = list(), sparkJars = "",
                           sparkPackages = "", enableHiveSupport = TRUE, ...,
                           remote = Sys.getenv("VONK_R_REMOTE")) {
  listed <- function(items) if (any(nzchar(items))) paste(items, collapse = ",")
  settings <- as_options(c(as.list(sparkConfig), list(...)))
  settings$spark.jars <- listed(c(settings[["spark.jars"]], sparkJars[nzchar(sparkJars)]))
  settings$spark.jars.packages <- listed(c(settings[["spark.jars.packages"]], sparkPackages[nzchar(sparkPackages)]))
  if (!missing(appName)) settings$spark.app.name <- appName
  if (nzchar(master)) settings$spark.master <- master
  if (is.null(current$socket)) {
    connect(remote, settings)
  }
  settings$spark.master <- NULL
  configure("set", proto_pairs(settings))
  invisible(structure(list(), class = "SparkSession"))
}

connect <- function(remote, settings) {
  on.exit(if (is.null(current$socket)) sparkR.session.stop())
  current$process <- Sys.getpid()
  current$socket <- open_connection(if (nzchar(remote)) remote else start_server(settings))
  # Workers run this R, with its libraries, unless the server was told otherwise.
  own <- list(
    spark.app.name = "SparkR",
    spark.r.command = file.path(R.home("bin"), "Rscript"),
    spark.vonk.r.libraryPath = paste(.libPaths(), collapse = .Platform$path.sep)
  )
  configure("set", proto_pairs(own[setdiff(names(own), names(sparkR.conf()))]))
}

# Returns the address of a server that ends when its one client has left, however that happens.
start_server <- function(settings) {
  launcher <- Sys.which(Sys.getenv("VONK_LAUNCHER", "vonk"))
  if (!nzchar(launcher)) {
    stop("The program `vonk` is not on the PATH. Add its folder, or name the program in VONK_LAUNCHER.", call. = FALSE)
  }
  # Other settings may be secrets, and every user of the machine can read a program's arguments.
  read_at_start <- "^spark[.](master|app[.]name|vonk[.]runtime|local[.]dir|jars.*|ui[.].*|executor[.].*)$"
  at_start <- settings[grepl(read_at_start, names(settings))]
  memory <- settings[["spark.driver.memory"]]
  arguments <- c(
    "r-session",
    paste0("--conf=spark.r.command=", c(settings[["spark.r.command"]], file.path(R.home("bin"), "Rscript"))[[1L]]),
    if (!is.null(memory)) c("--memory", memory),
    sprintf("--conf=%s=%s", names(at_start), as.character(at_start))
  )
  current$server <- pipe(paste("exec", paste(shQuote(c(launcher, arguments)), collapse = " "), "</dev/null"), "r")
  while (length(line <- readLines(current$server, 1L))) {
    if (startsWith(line, "library ")) {
      .libPaths(c(sub("library ", "", line, fixed = TRUE), .libPaths()))
    } else if (startsWith(line, "vonk://")) {
      return(line)
    }
  }
  stop("Vonk did not start. Its own message is above.", call. = FALSE)
}

sparkR.session.stop <- function() {
  for (name in c("socket", "server")) {
    connection <- current[[name]]
    current[[name]] <- NULL
    if (!is.null(connection)) close(connection)
  }
  invisible()
}

sparkR.stop <- sparkR.session.stop

sparkR.conf <- function(key, defaultValue) {
  if (missing(key)) {
    return(configure("get_all", NULL))
  }
  found <- configure("get_option", key)
  if (is.null(found[[1L]])) {
    if (missing(defaultValue)) raise("SQL_CONF_NOT_FOUND", paste0("The setting ", key, " has no value."))
    found[[1L]] <- defaultValue
  }
  found
}

sparkR.version <- function() {
  proto_text(analyze("spark_version"))
}

# Vonk writes no log, so there is nothing to turn down.
setLogLevel <- function(level) {
  match.arg(toupper(level), c("ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN"))
  invisible()
}

print.SparkSession <- function(x, ...) {
  cat("A session on Vonk\n")
  invisible(x)
}

# Settings and options as the text that Spark reads. Of two with one name, the later counts.
as_options <- function(values) {
  values <- Filter(Negate(is.null), values)
  if (length(values) && (is.null(names(values)) || !all(nzchar(names(values))))) {
    stop("Every option needs a name.", call. = FALSE)
  }
  as_text <- function(value, name) {
    if (!is.atomic(value) || length(value) != 1L || is.na(value)) {
      stop("The option ", name, " must be one string, number or logical.", call. = FALSE)
    }
    if (is.logical(value)) {
      tolower(value)
    } else if (is.numeric(value)) {
      format(value, scientific = FALSE, digits = 15, decimal.mark = ".")
    } else {
      as.character(value)
    }
  }
  Map(as_text, values, names(values))[!duplicated(names(values), fromLast = TRUE)]
}
