package dev.vonk.delta.action;

import java.util.Map;
import org.jspecify.annotations.Nullable;
/// Takes a file out of the table. It then stays in snapshots for a while, as a tombstone, so that VACUUM spares it.
///
/// @param partitionValues null if the writer left them out
/// @param size -1 if the writer left it out

public record RemoveFile(
        String path,
        long deletionTimestamp,
        boolean dataChange,
        @Nullable Map<String, String> partitionValues,
        long size,
        @Nullable DeletionVector deletionVector)
        implements Action {}
