# An R worker: runs one task after another. `Frame.java` describes the messages, and `Conversation.java` their order.

for (part in c("VONK_WORKER_FRAMES", "VONK_WORKER_VALUES")) {
  eval(parse(text = Sys.getenv(part), keep.source = FALSE))
}
Sys.unsetenv(c("VONK_WORKER_FRAMES", "VONK_WORKER_VALUES", "VONK_WORKER_TASKS"))
options(warn = 1)

input <- file("/dev/fd/3", "rb", raw = TRUE)
output <- file("/dev/fd/4", "wb", raw = TRUE)
state <- new.env()

# The results of small groups are gathered until there are this many rows, as each Arrow batch costs milliseconds.
gathered_rows <- 2^16
most_warnings <- 10

# The task's next Arrow table, or NULL at the end of its input.
receive <- function() {
  if (state$ended) {
    return(NULL)
  }
  frame <- read_frame(input)
  if (is.null(frame)) {
    quit(save = "no")
  }
  state$ended <- frame$tag != "D"
  if (frame$tag == "A") {
    invokeRestart("abandon")
  }
  if (!state$ended) read_arrow(frame$payload)
}

send_columns <- function(columns, schema) {
  each_stream(columns_to_arrow(columns, schema), function(...) write_frame(output, "D", ...))
}

# Takes data frames, and sends them on as rows of `schema`.
typed_results <- function(schema) {
  width <- schema$num_fields
  gathering(
    check = function(result) {
      if (length(result) != width) {
        stop("The function returned ", length(result), " columns, but its schema has ", width, ".", call. = FALSE)
      }
    },
    send = function(results) send_columns(bind_columns(results), schema)
  )
}

# With no schema, the results travel in R's own form, many of them in one binary value.
serialized_results <- function(schema) {
  gathering(check = identity, send = function(results) {
    send_columns(list(list(serialize(bind_frames(results), NULL, xdr = FALSE))), schema)
  })
}

gathering <- function(check, send) {
  results <- list()
  rows <- 0
  flush <- function() {
    if (rows > 0) send(results)
    results <<- list()
    rows <<- 0
  }
  add <- function(result) {
    result <- as_frame(result)
    count <- .row_names_info(result, 2L)
    if (count > 0) {
      check(result)
      results[[length(results) + 1L]] <<- result
      rows <<- rows + count
      if (rows >= gathered_rows) flush()
    }
  }
  list(add = add, flush = flush)
}

as_frame <- function(result) {
  if (is.data.frame(result)) {
    result
  } else if (is.null(result) || is.list(result) || is.matrix(result)) {
    as.data.frame(result, stringsAsFactors = FALSE)
  } else {
    stop("The function must return a data.frame, and returned ", class(result)[[1]], ".", call. = FALSE)
  }
}

# A batch holds the keys, then a struct of the row, and for groups a mark on the first row of each.
rows_of <- function(batch, position) {
  rows <- one_array(batch$column(position))
  structure(rows$Flatten(), names = names(rows$type))
}

# R makes its strings only if the function looks at them. If it just passes them on, Arrow takes back its own.
whole_column <- function(...) {
  values <- arrow::chunked_array(...)
  if (inherits(values$type, "Utf8")) one_array(values)$as_vector() else from_arrow(values)
}

run_partition <- function(call, results) {
  pieces <- list()
  while (!is.null(batch <- receive())) {
    pieces[[length(pieces) + 1L]] <- rows_of(batch, 0L)
  }
  # As in Spark, an empty partition is passed over.
  if (length(pieces)) {
    rows <- new_frame(do.call(Map, c(whole_column, pieces)))
    rm(pieces)
    results$add(enter(call$func, rows))
  }
}

run_groups <- function(call, results) {
  key <- NULL
  pieces <- list()
  finish <- function() {
    if (length(pieces)) results$add(enter(call$func, new_frame(bind_columns(pieces)), key))
    pieces <<- list()
  }
  while (!is.null(batch <- receive())) {
    count <- batch$num_columns - 2L
    keys <- lapply(seq_len(count) - 1L, function(position) from_arrow(batch$column(position)))
    names(keys) <- if (length(call$key_names) == count) call$key_names
    rows <- lapply(rows_of(batch, count), from_arrow)
    marks <- from_arrow(batch$column(count + 1L))
    starts <- unique(c(1L, which(marks)))
    ends <- c(starts[-1L] - 1L, length(marks))
    for (i in seq_along(starts)) {
      if (marks[[starts[[i]]]]) {
        finish()
        key <- lapply(keys, `[[`, starts[[i]])
      }
      pieces[[length(pieces) + 1L]] <- lapply(rows, `[`, starts[[i]]:ends[[i]])
    }
  }
  finish()
}

# Calls the user's function under the names that its errors then show.
enter <- function(func, x, key = NULL) {
  force(x)
  if (is.null(key)) func(x) else func(key, x)
}

# What Rscript would print, with the user's calls only.
describe <- function(error, calls) {
  names <- vapply(calls, function(call) if (is.function(call[[1]])) "<Anonymous>" else deparse(call[[1]])[[1]], "")
  own <- names[-seq_len(match("enter", names, nomatch = length(names)))]
  raised <- match(TRUE, own %in% c("stop", ".handleSimpleError", "signalCondition"), nomatch = length(own))
  own <- own[seq_len(max(raised - 1L, 0L))]
  if (length(own) > 20) own <- c(own[1:10], "...", own[length(own) - 9:0])
  call <- conditionCall(error)
  paste0(
    if (is.null(call) || !length(own)) "Error: " else paste0("Error in ", deparse(call)[[1]], " : "),
    conditionMessage(error),
    if (length(own)) paste0("\nCalls: ", paste(own, collapse = " -> "))
  )
}

run_task <- function() {
  # The settings are for Python. A call carries those of its R session.
  receive()
  described <- receive()
  schema <- receive()$schema
  call <- unserialize(from_arrow(described$command)[[1]])
  if (is.na(call$zone)) Sys.unsetenv("TZ") else Sys.setenv(TZ = call$zone)
  if (Sys.getlocale("LC_CTYPE") != call$characters) Sys.setlocale("LC_CTYPE", call$characters)
  list2env(call$globals, globalenv())
  results <- if (call$typed) typed_results(schema) else serialized_results(schema)
  if (from_arrow(described$kind) == "R_GROUP") run_groups(call, results) else run_partition(call, results)
  results$flush()
}

report <- function(text) {
  write_frame(output, "X", charToRaw(enc2utf8(text)))
}

# A function may warn for every row, where R itself would show only the first few.
ration <- function(warning) {
  state$warnings <- state$warnings + 1
  if (getOption("warn") < 2 && state$warnings > most_warnings) {
    if (state$warnings == most_warnings + 1) cat("Further warnings of this task are not shown.\n", file = stderr())
    tryInvokeRestart("muffleWarning")
  }
}

attempt <- function(work) {
  state$description <- NULL
  state$warnings <- 0
  tryCatch(
    withCallingHandlers(withRestarts(work(), abandon = function() NULL), warning = ration, error = function(error) {
      state$description <- describe(error, sys.calls())
    }),
    # A stack overflow leaves no room to look at the calls.
    error = function(error) report(c(state$description, paste("Error:", conditionMessage(error)))[[1]])
  )
}

writeBin(as.raw(0), output)
if (!requireNamespace("arrow", quietly = TRUE)) {
  report(paste0("The worker's R, in ", R.home(), ", needs the package `arrow`. Install it, or set spark.r.command."))
  quit(save = "no", status = 1)
}
repeat {
  state$ended <- FALSE
  attempt(run_task)
  while (!state$ended) attempt(receive)
  rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
  flush(stdout())
  write_frame(output, "E")
}
