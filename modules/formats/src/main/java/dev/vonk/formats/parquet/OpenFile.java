package dev.vonk.formats.parquet;

import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import org.jspecify.annotations.Nullable;

/// Positional reads of a Parquet file, at places that the file itself names and that may be damaged. The file is opened
/// by the first use that needs it.
public final class OpenFile implements AutoCloseable {
    private final DataFile file;
    private @Nullable FileInput input;
    private boolean foundIntact;

    public OpenFile(DataFile file) {
        this.file = file;
    }

    public long size() {
        return file.size();
    }

    /// Fails unless the file is there as it was listed. What is open stays whole if it is removed later.
    public void open() {
        var _ = input();
    }

    /// Fails if what has been read may be a mixture of two versions or, if nothing has been, as [#open] would.
    public void checkUnchanged() {
        if (input != null) {
            input.checkUnchanged();
        } else if (!foundIntact) {
            file.checkUnchanged();
            foundIntact = true;
        }
    }

    private FileInput input() {
        if (input == null) {
            input = file.open();
        }
        return input;
    }

    /// See [FileInput#prefetch].
    public void prefetch(long position, long length) {
        input().prefetch(position, length);
    }

    public byte[] read(long position, int length) {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    public void read(long position, byte[] target, int start, int length) {
        checkRange(position, length);
        input().read(position, target, start, length);
    }

    public void checkRange(long position, int length) {
        Damage.check(position >= 0 && length >= 0 && position <= size() - length, "it points outside the file");
    }

    @Override
    public void close() {
        if (input != null) {
            input.close();
        }
    }
}
