package dev.vonk.delta.action;

import java.util.Map;
import org.jspecify.annotations.Nullable;
/// A data file of the table.
///
/// @param path as [FilePaths] encodes it
/// @param partitionValues by the columns' physical names; a null value is left out, or is empty
/// @param dataChange false where rows only moved between files

public record AddFile(
        String path,
        Map<String, String> partitionValues,
        long size,
        long modificationTime,
        boolean dataChange,
        FileStatistics statistics,
        @Nullable DeletionVector deletionVector,
        Map<String, String> tags,
        @Nullable String clusteringProvider)
        implements Action {
    /// How many rows are not deleted, or -1 if the log does not say.
    public long liveRows() {
        long rows = statistics.rows();
        return rows < 0 || deletionVector == null ? rows : rows - deletionVector.cardinality();
    }

    public RemoveFile remove(boolean changesData) {
        return new RemoveFile(path, System.currentTimeMillis(), changesData, partitionValues, size, deletionVector);
    }

    public AddFile withDataChange(boolean changesData) {
        return new AddFile(
                path,
                partitionValues,
                size,
                modificationTime,
                changesData,
                statistics,
                deletionVector,
                tags,
                clusteringProvider);
    }
}
