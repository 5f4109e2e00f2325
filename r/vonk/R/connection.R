# The socket to Vonk. `RConnection.java` is the other end, and describes the frames.

request_tags <- c(
  token = "T", execute = "P", schema = "S", partitions = "N", analyze = "A", configure = "C", upload = "U",
  interrupt = "I"
)

open_connection <- function(address) {
  parts <- regmatches(address, regexec("^vonk://(localhost|127[.]0[.]0[.]1):([0-9]+)/?(;token=(.+))?$", address))[[1L]]
  if (!length(parts)) {
    stop("R needs an address such as vonk://localhost:PORT, which `vonk serve --r-port` prints.", call. = FALSE)
  }
  token <- if (nzchar(parts[[5L]])) parts[[5L]] else Sys.getenv("SPARK_CONNECT_AUTHENTICATE_TOKEN")
  socket <- tryCatch(
    socketConnection("127.0.0.1", as.integer(parts[[3L]]),
      blocking = TRUE, open = "r+b", timeout = 86400, options = "no-delay"
    ),
    condition = function(failure) stop("No Vonk is listening on port ", parts[[3L]], ".", call. = FALSE)
  )
  withCallingHandlers(exchange(socket, "token", charToRaw(token)), error = function(error) close(socket))
  socket
}

request <- function(kind, ...) {
  exchange(active_session()$socket, kind, ...)
}

# The payloads of the answer, named by their tags.
exchange <- function(socket, kind, ...) {
  # Evaluating these may fail, or make a request of its own.
  list(socket, ...)
  waiting <- FALSE
  # After Ctrl-C, the query stops, and the rest of its answer makes way for the next one.
  on.exit(if (waiting) {
    suspendInterrupts({
      write_frame(socket, request_tags[["interrupt"]])
      while (!ends_answer(read_frame(socket))) NULL
    })
  })
  suspendInterrupts({
    waiting <- succeeds(write_frame(socket, request_tags[[kind]], ...))
  })
  frame <- NULL
  answer <- list()
  while (waiting) {
    if (socketSelect(list(socket), timeout = 0.2)) {
      suspendInterrupts({
        frame <- read_frame(socket)
        waiting <- !ends_answer(frame)
      })
      if (waiting) answer[[length(answer) + 1L]] <- frame
    }
  }
  if (is.null(frame)) {
    raise("CONNECTION_LOST", "The connection to Vonk is lost. Call sparkR.session.stop(), and start a new session.")
  }
  if (frame$tag == "X") {
    do.call(raise, as.list(strings_in(frame$payload)))
  }
  split(lapply(answer, `[[`, "payload"), vapply(answer, `[[`, "", "tag"))
}

succeeds <- function(work) {
  !inherits(try(suppressWarnings(work), silent = TRUE), "try-error")
}

ends_answer <- function(frame) {
  is.null(frame) || frame$tag == "E" || frame$tag == "X"
}

strings_in <- function(payload) {
  `Encoding<-`(readBin(payload, "character", sum(payload == 0)), "UTF-8")
}

raise <- function(condition, message) {
  if (condition == "R_EXCEPTION") message <- paste0("An R function failed in a worker.\n", message)
  stop(errorCondition(message, condition = condition, class = "vonk_error"))
}

unsupported <- function(feature) {
  raise("UNSUPPORTED_FEATURE", paste0("[UNSUPPORTED_FEATURE] Vonk does not support ", feature, " yet."))
}

# The rows of a relation as a data.frame.
fetch <- function(relation) {
  tables <- lapply(request("execute", proto("Plan", root = relation))$D, read_arrow)
  whole <- if (length(tables) == 1L) tables[[1L]] else do.call(arrow::concat_tables, c(tables, unify_schemas = FALSE))
  table_to_frame(whole)
}

# Returns the bytes of the command's `result`, if it has one.
run_command <- function(choice, ..., result = NULL) {
  responses <- request("execute", proto("Plan", command = proto_choice("Command", choice, list(...))))$M
  invisible(if (!is.null(result)) unlist(lapply(responses, proto_answer, "ExecutePlanResponse", result)))
}

analyze <- function(choice, ...) {
  response <- request("analyze", proto_choice("AnalyzePlanRequest", choice, list(...)))$M[[1L]]
  if (choice %in% names(field_numbers$AnalyzePlanResponse)) proto_answer(response, "AnalyzePlanResponse", choice)
}

# The settings in the answer, as a named list.
configure <- function(choice, items) {
  operation <- proto_field(field_numbers$Operation[[choice]], as.raw(proto_field(1, items)))
  pairs <- proto_values(request("configure", operation)$M[[1L]], field_numbers$ConfigResponse[["pairs"]])
  part <- function(pair, number) unlist(lapply(proto_values(pair, number), proto_text))
  structure(lapply(pairs, part, 2), names = vapply(pairs, part, "", 1))
}
