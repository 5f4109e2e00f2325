package dev.vonk.formats.parquet;

import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;

/// Positional reads of a Parquet file, at places that the file itself names and that may be damaged.
public final class OpenFile implements AutoCloseable {
    private final FileInput input;

    public OpenFile(DataFile file) {
        input = file.open();
    }

    public long size() {
        return input.size();
    }

    public void checkUnchanged() {
        input.checkUnchanged();
    }

    /// See [FileInput#prefetch].
    public void prefetch(long position, long length) {
        input.prefetch(position, length);
    }

    public byte[] read(long position, int length) {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    public void read(long position, byte[] target, int start, int length) {
        checkRange(position, length);
        input.read(position, target, start, length);
    }

    public void checkRange(long position, int length) {
        Damage.check(position >= 0 && length >= 0 && position <= size() - length, "it points outside the file");
    }

    @Override
    public void close() {
        input.close();
    }
}
