package dev.vonk.data.vector;

import java.util.Iterator;

/// Rows that a query computed and this process keeps, in memory or on disk. They never change.
public interface KeptRows {
    int partitions();

    long rows(int partition);

    /// Batches that are not empty, and stay valid.
    Iterator<Batch> read(int partition);
}
