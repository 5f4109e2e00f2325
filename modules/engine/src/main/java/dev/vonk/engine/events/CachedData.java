package dev.vonk.engine.events;

/// A DataFrame or an RDD that a session has asked to keep.
///
/// @param rows -1 if they are not counted
/// @param hits reads of the whole DataFrame, or of a partition of the RDD, that needed no computing
public record CachedData(
        Kind kind, String name, int partitions, int cachedPartitions, long rows, long bytes, long hits, long misses) {
    public enum Kind {
        DATAFRAME,
        RDD
    }
}
