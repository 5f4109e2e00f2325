package dev.vonk.functions.avro;

import dev.vonk.functions.document.Sink;

/// Reads one value into a row that is still null. It is made once for a schema, and belongs to one thread.
public interface Decoder {
    void read(AvroInput in, Sink out, int row);
}
