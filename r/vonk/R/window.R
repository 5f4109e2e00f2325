# Window specifications.

new_window <- function(base = list(), ...) {
  base <- unclass(base)
  base[...names()] <- list(...)
  structure(base, class = "WindowSpec")
}

windowPartitionBy <- function(col, ...) partitionBy(new_window(), col, ...)

windowOrderBy <- function(col, ...) orderBy(new_window(), col, ...)

partitionBy <- function(x, col, ...) {
  new_window(x, partition_spec = bytes_of(as_columns(list(col, ...))))
}

orderBy <- function(x, col, ...) {
  if (is_frame(x)) arrange(x, col, ...) else new_window(x, order_spec = sort_orders(as_columns(list(col, ...))))
}

rowsBetween <- function(x, start, end) framed(x, 1L, start, end)

rangeBetween <- function(x, start, end) framed(x, 2L, start, end)

framed <- function(x, type, start, end) {
  boundary <- function(offset) {
    if (offset == 0) {
      proto("FrameBoundary", current_row = TRUE)
    } else if (abs(offset) >= .Machine$integer.max && (type == 1L || abs(offset) >= 2^63)) {
      proto("FrameBoundary", unbounded = TRUE)
    } else {
      proto("FrameBoundary", value = part(lit(if (type == 1L) as.integer(offset) else long(offset)), "bytes"))
    }
  }
  new_window(x, frame_spec = proto("WindowFrame", frame_type = type, lower = boundary(start), upper = boundary(end)))
}

over <- function(x, window) {
  stopifnot(is_column(x), inherits(window, "WindowSpec"))
  fields <- c(list(window_function = part(x, "bytes")), unclass(window))
  new_column(paste(part(x, "label"), "OVER (...)"), "window", fields)
}

print.WindowSpec <- function(x, ...) {
  cat("WindowSpec\n")
  invisible(x)
}
