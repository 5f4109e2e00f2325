package dev.vonk.exec.shuffle;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/// A temporary file of encoded blocks, for any number of threads. It loses its name as soon as it is open, so not even
/// a killed process leaves it behind.
final class BlockFile implements AutoCloseable {
    private final FileChannel channel;
    private final AtomicLong length = new AtomicLong();

    BlockFile() {
        try {
            channel = FileChannel.open(Files.createTempFile("vonk-", ".blocks"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// Writes rows `starts[i]..starts[i + 1]` as block `i`, and returns where each block starts and the last one
    /// ends.
    long[] append(Batch rows, int[] starts) {
        ByteSink sink = new ByteSink();
        Scratch scratch = new Scratch();
        long[] offsets = new long[starts.length];
        for (int i = 1; i < starts.length; i++) {
            long mark = scratch.mark();
            if (starts[i] > starts[i - 1]) {
                BatchCodec.write(rows.slice(starts[i - 1], starts[i] - starts[i - 1], scratch), sink, scratch);
            }
            scratch.release(mark);
            offsets[i] = sink.size();
        }
        long base = length.getAndAdd(sink.size());
        try {
            for (ByteBuffer bytes = sink.written(); bytes.hasRemaining(); ) {
                channel.write(bytes, base + bytes.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        Arrays.setAll(offsets, i -> base + offsets[i]);
        return offsets;
    }

    Batch read(long start, long end) {
        ByteBuffer bytes = ByteBuffer.allocate((int) (end - start)).order(ByteSink.ORDER);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, start + bytes.position()) < 0) {
                    throw new EOFException("it ends too soon");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return BatchCodec.read(bytes.flip());
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static VonkException failure(IOException cause) {
        return VonkException.execution(
                "TASK_WRITE_FAILED",
                "A temporary file in " + System.getProperty("java.io.tmpdir") + " failed: " + cause.getMessage() + ".",
                cause);
    }
}
