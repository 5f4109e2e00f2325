# The frames that clients and workers exchange with Vonk: a tag, a length and that many bytes. Workers run this file too.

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

write_frame <- function(connection, tag, payload = raw()) {
  writeBin(c(charToRaw(tag), writeBin(length(payload), raw(), endian = "big")), connection)
  if (length(payload)) writeBin(payload, connection)
  flush(connection)
}

# Rows `from` (counted from 0) up to `to` of a record batch, as streams of at most `most` rows. There is at least one.
arrow_streams <- function(batch, most, from = 0, to = batch$num_rows) {
  lapply(seq.int(from, max(to - 1, from), most), function(at) arrow::write_to_raw(batch$Slice(at, min(most, to - at))))
}

read_arrow <- function(payload) {
  arrow::RecordBatchStreamReader$create(payload)$read_table()
}
