package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.DataFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// Positional reads of a file that must still be the one that was listed.
///
/// The file is not mapped: mapped pages count as resident memory, and a truncation would fault instead of failing.
public final class OpenFile implements AutoCloseable {
    /// The JDK reads through a native buffer as large as the request, and keeps it. This size stays in the L2
    /// cache.
    private static final int LARGEST_READ = 128 << 10;

    private final DataFile file;
    private final FileChannel channel;

    public OpenFile(DataFile file) {
        this.file = file;
        try {
            channel = FileChannel.open(Path.of(file.path()));
        } catch (IOException e) {
            throw failure(e);
        }
        try {
            checkUnchanged();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public long size() {
        return file.size();
    }

    public void checkUnchanged() {
        try {
            BasicFileAttributes now = Files.readAttributes(Path.of(file.path()), BasicFileAttributes.class);
            if (now.size() != file.size() || now.lastModifiedTime().toMillis() != file.modifiedMillis()) {
                throw changed();
            }
        } catch (NoSuchFileException _) {
            // Only the name is gone: what is open stays whole.
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public byte[] read(long position, int length) {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    public void read(long position, byte[] target, int start, int length) {
        checkRange(position, length);
        try {
            for (int done = 0; done < length; ) {
                ByteBuffer part = ByteBuffer.wrap(target, start + done, Math.min(LARGEST_READ, length - done));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw changed();
                }
                done += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void checkRange(long position, int length) {
        Damage.check(position >= 0 && length >= 0 && position <= size() - length, "it points outside the file");
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private VonkException changed() {
        return VonkException.execution(
                "FAILED_READ_FILE.NO_HINT",
                "The file " + file.path() + " changed after it was listed. Open the table again.",
                null);
    }

    private VonkException failure(IOException e) {
        return e instanceof NoSuchFileException
                ? VonkException.execution(
                        "FAILED_READ_FILE.FILE_NOT_EXIST",
                        "The file " + file.path() + " was removed after it was listed. Open the table again.",
                        e)
                : VonkException.execution("FAILED_READ_FILE.NO_HINT", "Cannot read " + file.path() + ": " + e + ".", e);
    }
}
