package dev.vonk.engine.delta;

import dev.vonk.delta.action.AddFile;
import java.util.List;

/// What the log says of some files together.
public final class FileTotals {
    private FileTotals() {}

    public static long bytes(List<AddFile> files) {
        return files.stream().mapToLong(AddFile::size).sum();
    }

    /// Meaningless if the log has no count for one of them.
    public static long liveRows(List<AddFile> files) {
        return files.stream().mapToLong(AddFile::liveRows).sum();
    }
}
