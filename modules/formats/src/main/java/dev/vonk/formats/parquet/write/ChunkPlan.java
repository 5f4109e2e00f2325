package dev.vonk.formats.parquet.write;

/// How the values of one column chunk are to be encoded.
///
/// @param deltaBlock for values that are in no dictionary: the size of a DELTA block, or 0 for PLAIN. Strings have
///     their lengths so encoded.
/// @param bitsPerValue what the values are thought to take with no dictionary, which an expected one must beat
record ChunkPlan(Dictionary dictionary, int deltaBlock, double bitsPerValue) {

    static final ChunkPlan UNSAMPLED = new ChunkPlan(Dictionary.TRIED, 0, 0);

    enum Dictionary {
        NONE,
        /// Given up early if the first values seldom repeat.
        TRIED,
        /// A sample speaks for it, so it may grow large, and its ids may be written in short runs.
        EXPECTED
    }
}
