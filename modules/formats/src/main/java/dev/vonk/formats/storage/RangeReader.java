package dev.vonk.formats.storage;

import java.io.Closeable;
import java.io.IOException;

/// Positional reads of one version of a file. Any number of threads may read at once.
public interface RangeReader extends Closeable {
    /// Reads exactly `length` bytes, which must lie within the file.
    void read(long position, byte[] target, int start, int length) throws IOException;

    /// Says that a range is about to be read, so that a remote store can start to fetch it.
    default void prefetch(long position, long length) {}

    /// Fails if what has been read may be a mixture of two versions.
    void checkUnchanged() throws IOException;
}
