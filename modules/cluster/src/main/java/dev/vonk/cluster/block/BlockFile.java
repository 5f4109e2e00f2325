package dev.vonk.cluster.block;

import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.ByteSink;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// The output of one map task, as Spark's shuffle serves it: a file of blocks, each of any number of [Frame]s.
public final class BlockFile implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SHORTEST_COMPRESSED = 1 << 10;

    /// After a frame that hardly shrank, so many go as they are. Narrowed numbers seldom do shrink.
    private static final int FRAMES_BETWEEN_TRIES = 15;

    private final TaskHost host;
    private final int shuffle;
    private final Path draft;
    private final OutputStream file;
    private final long[] lengths;
    private final int mostKeptBytes;
    private final Lz4Compressor compressor = Lz4Compressor.create();
    private final CRC32C checksum = new CRC32C();
    private final ByteSink encoded = new ByteSink();
    private final Scratch scratch = new Scratch();
    private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private byte[] compressed = new byte[0];
    private int framesUntilTry;

    /// @param checksum tells whether another attempt wrote the same
    /// @param copy all the frames, if they are few
    public record Written(long checksum, byte @Nullable [] copy) {}

    /// @param mostKeptBytes up to what size [Written#copy] is wanted
    public BlockFile(TaskHost host, int shuffle, int blocks, int mostKeptBytes) {
        this.host = host;
        this.shuffle = shuffle;
        this.mostKeptBytes = mostKeptBytes;
        lengths = new long[blocks];
        draft = host.draftBlocks(shuffle);
        try {
            file = new BufferedOutputStream(Files.newOutputStream(draft), BUFFER_BYTES);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // Our buffers are whole heap arrays.
    public void add(int block, int key, Batch rows) {
        long mark = scratch.mark();
        encoded.clear();
        BatchCodec.write(rows, encoded, scratch);
        scratch.release(mark);
        add(block, key, encoded.written().array(), encoded.size());
    }

    /// Blocks must come in order.
    public void add(int block, int key, byte[] contents, int length) {
        int shorter = compress(contents, length);
        byte[] stored = shorter < length ? compressed : contents;
        byte[] head = Frame.head(key, length, stored, shorter);
        checksum.update(head);
        lengths[block] += head.length + shorter;
        try {
            file.write(head);
            file.write(stored, 0, shorter);
        } catch (IOException e) {
            throw failure(e);
        }
        if (kept != null && (long) kept.size() + head.length + shorter <= mostKeptBytes) {
            kept.writeBytes(head);
            kept.write(stored, 0, shorter);
        } else {
            kept = null;
        }
    }

    /// Returns the length in `compressed`, or `length` if the contents are to go as they are.
    private int compress(byte[] contents, int length) {
        if (length < SHORTEST_COMPRESSED || framesUntilTry-- > 0) {
            return length;
        }
        int room = compressor.maxCompressedLength(length);
        if (compressed.length < room) {
            compressed = new byte[room];
        }
        int shorter = compressor.compress(contents, 0, length, compressed, 0, room);
        boolean pays = shorter < length - length / 8;
        framesUntilTry = pays ? 0 : FRAMES_BETWEEN_TRIES;
        return pays ? shorter : length;
    }

    public Written commit() {
        close();
        host.commitBlocks(shuffle, draft, lengths);
        return new Written(checksum.getValue(), kept == null ? null : kept.toByteArray());
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private VonkException failure(IOException cause) {
        return VonkException.execution(
                "TASK_WRITE_FAILED",
                "Executor " + host.executor() + " could not write its shuffle file " + draft + ": " + cause + ".",
                cause);
    }
}
