package dev.vonk.data.vector;

import java.util.stream.Stream;

/// Rows that a query computed and this process keeps, in memory or on disk. They never change.
public interface KeptRows {
    int partitions();

    long rows(int partition);

    /// Batches that are not empty, and stay valid. The reader closes the stream, which may hold a fetch.
    Stream<Batch> read(int partition);
}
