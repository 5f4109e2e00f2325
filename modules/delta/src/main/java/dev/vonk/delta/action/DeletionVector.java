package dev.vonk.delta.action;

import org.jspecify.annotations.Nullable;
/// Where the indexes of a file's deleted rows are kept.
///
/// @param storageType `i` for inline, `u` for a file in the table that is named by a UUID, `p` for a path
/// @param offset -1 for an inline one

public record DeletionVector(String storageType, String pathOrInline, int offset, int sizeInBytes, long cardinality) {
    /// With its data file's path, this identifies a logical file.
    public static String id(@Nullable DeletionVector vector) {
        return vector == null ? "" : vector.storageType + vector.pathOrInline + "@" + vector.offset;
    }
}
