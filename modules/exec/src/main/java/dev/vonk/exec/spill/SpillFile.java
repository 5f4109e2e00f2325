package dev.vonk.exec.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.ByteSink;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/// A temporary file of batches, for any number of threads. It is made at the first write, and loses its name as soon
/// as it is open, so not even a killed process leaves it behind. [SpilledRows] keeps a sequence of batches in one.
public final class SpillFile implements AutoCloseable {
    /// The JDK copies through a native buffer as large as the transfer, and keeps that buffer for the thread.
    private static final int BYTES_PER_TRANSFER = 1 << 18;

    private static final Queue<Encoder> IDLE_ENCODERS =
            new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

    private final SpillFolders folders;
    private final MemoryPool owner;
    private @Nullable Path folder;
    private @Nullable FileChannel channel;
    private long length;
    private boolean closed;

    /// Where a batch lies in the file.
    public record Extent(long start, long end) {}

    private record Encoder(ByteSink sink, Scratch scratch) {}

    /// What is written counts as spilled by `owner`.
    public SpillFile(SpillFolders folders, MemoryPool owner) {
        this.folders = folders;
        this.owner = owner;
    }

    /// The batch must have rows.
    public Extent write(Batch rows) {
        long[] offsets = write(rows, new int[] {0, rows.size()});
        return new Extent(offsets[0], offsets[1]);
    }

    /// Writes rows `starts[i]..starts[i + 1]` as block `i`, and returns where each block starts and the last one
    /// ends. A block with no rows takes no bytes.
    public long[] write(Batch rows, int[] starts) {
        Encoder idle = IDLE_ENCODERS.poll();
        Encoder encoder = idle == null ? new Encoder(new ByteSink(), new Scratch()) : idle;
        ByteSink sink = encoder.sink;
        long[] offsets = new long[starts.length];
        for (int i = 1; i < starts.length; i++) {
            long mark = encoder.scratch.mark();
            if (starts[i] > starts[i - 1]) {
                Batch block = rows.slice(starts[i - 1], starts[i] - starts[i - 1], encoder.scratch);
                BatchCodec.write(block, sink, encoder.scratch);
            }
            encoder.scratch.release(mark);
            offsets[i] = sink.size();
        }
        long base = append(sink.written());
        Arrays.setAll(offsets, i -> base + offsets[i]);
        if (sink.size() < 16 * BYTES_PER_TRANSFER) {
            sink.clear();
            IDLE_ENCODERS.offer(encoder);
        }
        return offsets;
    }

    /// The batch owns its memory.
    public Batch read(Extent extent) {
        return BatchCodec.read(readBytes(extent.start, extent.end));
    }

    /// Neighbouring blocks, for [BatchCodec#read] to take one by one.
    public ByteBuffer readBytes(long start, long end) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(end - start)).order(ByteSink.ORDER);
        try {
            FileChannel source = channel();
            while (bytes.position() < bytes.capacity()) {
                bytes.limit(bytes.position() + Math.min(bytes.capacity() - bytes.position(), BYTES_PER_TRANSFER));
                if (source.read(bytes, start + bytes.position()) < 0) {
                    throw new EOFException("the file ends too soon");
                }
            }
        } catch (IOException e) {
            throw failure("read back", e);
        }
        return bytes.flip();
    }

    private long append(ByteBuffer bytes) {
        int size = bytes.limit();
        long base = claim(size);
        try {
            FileChannel target = channel();
            while (bytes.position() < size) {
                bytes.limit(bytes.position() + Math.min(size - bytes.position(), BYTES_PER_TRANSFER));
                target.write(bytes, base + bytes.position());
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
        owner.noteSpill(size);
        return base;
    }

    private synchronized long claim(int bytes) {
        length += bytes;
        return length - bytes;
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new IOException("the file is closed");
        }
        if (channel == null) {
            folder = folders.pick();
            channel = FileChannel.open(
                    Files.createDirectories(folder).resolve("vonk-" + UUID.randomUUID() + ".spill"),
                    Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure("close", e);
        }
    }

    private synchronized VonkException failure(String action, IOException cause) {
        String reason = cause instanceof FileSystemException || cause.getMessage() == null
                ? cause.toString()
                : cause.getMessage();
        return VonkException.execution(
                "TASK_WRITE_FAILED",
                "Rows had to go to disk, and Vonk could not " + action + " its temporary file in " + folder + ": "
                        + reason + ". Make room there, name another folder in spark.local.dir, or give Vonk more"
                        + " with --memory.",
                cause);
    }
}
