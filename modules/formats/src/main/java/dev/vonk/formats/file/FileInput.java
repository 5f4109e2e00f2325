package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.metric.BytesRead;
import dev.vonk.formats.storage.FileChangedException;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.RangeReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// An open [DataFile] in any store. Its failures are Spark's, and name the file.
public final class FileInput implements AutoCloseable {
    /// Among a failure's causes, says that the fault is not in the file's content.
    static final class StoreFailure extends IOException {
        private static final long serialVersionUID = 1;

        StoreFailure(IOException cause) {
            super(cause.getMessage(), cause);
        }

        boolean isMissing() {
            return getCause() instanceof NoSuchFileException;
        }
    }

    private final FileStatus file;
    private final RangeReader reader;

    FileInput(FileStatus file) {
        this.file = file;
        try {
            reader = file.location().storage().open(file);
        } catch (IOException e) {
            throw failure(file.location(), e);
        }
    }

    public long size() {
        return file.size();
    }

    /// Reads exactly `length` bytes, which must lie within the file.
    public void read(long position, byte[] target, int start, int length) {
        Objects.checkFromIndexSize(position, length, size());
        try {
            reader.read(position, target, start, length);
            BytesRead.add(length);
        } catch (IOException e) {
            throw failure(file.location(), e);
        }
    }

    /// Says that a range is about to be read. A remote store joins such ranges, and fetches them side by side.
    public void prefetch(long position, long length) {
        long start = Math.clamp(position, 0, size());
        reader.prefetch(start, Math.clamp(length, 0, size() - start));
    }

    /// The bytes from `position` to the end, unbuffered. Closing the stream closes this file.
    public InputStream stream(long position) {
        return new Stream(position);
    }

    /// Fails if what has been read may be a mixture of two versions. Call it after the last read.
    public void checkUnchanged() {
        try {
            reader.checkUnchanged();
        } catch (IOException e) {
            throw failure(file.location(), e);
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw failure(file.location(), e);
        }
    }

    static VonkException failure(Location file, IOException failure) {
        StoreFailure cause = new StoreFailure(failure);
        return switch (failure) {
            case NoSuchFileException _ ->
                VonkException.execution(
                        "FAILED_READ_FILE.FILE_NOT_EXIST",
                        "The file " + file + " was removed after it was listed. Open the table again.",
                        cause);
            case FileChangedException _ ->
                VonkException.execution(
                        "FAILED_READ_FILE.NO_HINT",
                        "The file " + file + " changed after it was listed. Open the table again.",
                        cause);
            default ->
                VonkException.execution(
                        "FAILED_READ_FILE.NO_HINT",
                        "Cannot read " + file + ": " + Locations.describe(failure) + ".",
                        cause);
        };
    }

    private final class Stream extends InputStream {
        private long position;

        Stream(long position) {
            this.position = position;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int start, int length) {
            int count = Math.min(length, available());
            if (count == 0) {
                checkUnchanged();
                return length == 0 ? 0 : -1;
            }
            FileInput.this.read(position, target, start, count);
            position += count;
            return count;
        }

        @Override
        public long skip(long count) {
            long skipped = Math.clamp(count, 0, Math.max(0, size() - position));
            position += skipped;
            return skipped;
        }

        @Override
        public int available() {
            return Math.clamp(size() - position, 0, Integer.MAX_VALUE);
        }

        @Override
        public void close() {
            FileInput.this.close();
        }
    }
}
