# The frames that R exchanges with Vonk: a tag, a length and that many bytes. Workers run this file too.

# NULL once the other end is gone.
read_frame <- function(connection) {
  header <- read_bytes(connection, 5L)
  if (is.null(header)) {
    return(NULL)
  }
  payload <- read_bytes(connection, readBin(header[-1L], "integer", endian = "big"))
  if (!is.null(payload)) list(tag = rawToChar(header[[1L]]), payload = payload)
}

read_bytes <- function(connection, count) {
  bytes <- readBin(connection, "raw", count)
  if (length(bytes) == count) bytes
}

# The payload is all of `...` in a row.
write_frame <- function(connection, tag, ...) {
  parts <- list(...)
  writeBin(c(charToRaw(tag), writeBin(sum(lengths(parts)), raw(), endian = "big")), connection)
  for (part in parts) writeBin(part, connection)
  flush(connection)
}

# Calls `send` with the two parts of an Arrow stream for each run of the rows `from` (counted from 0) up to `to`.
# There is at least one. This copies the values once, where Arrow's own stream writer copies them thrice.
each_stream <- function(batch, send, from = 0, to = batch$num_rows) {
  most <- 2^17
  schema <- batch$schema$serialize()
  starts <- seq.int(from, max(to - 1, from), most)
  lapply(starts, function(at) send(schema, batch$Slice(at, min(most, to - at))$serialize()))
}

read_arrow <- function(payload) {
  arrow::RecordBatchStreamReader$create(payload)$read_table()
}
