package dev.vonk.connect.rdd;

import dev.vonk.engine.rdd.task.Iterators;
import java.io.*;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/// A record of a Python RDD is what one of PySpark's serializers wrote at once, mostly a pickled list of elements: a
/// length, and that many bytes. After `zip` or `cartesian`, it is several of those. Records joined end to end are the
/// stream that a serializer reads.
final class Records {
    private static final int CHUNK_BYTES = 1 << 18;

    private Records() {}

    static byte[] framed(byte[] content) {
        return ByteBuffer.allocate(Integer.BYTES + content.length)
                .putInt(content.length)
                .put(content)
                .array();
    }

    static byte[] content(byte[] record) {
        return Arrays.copyOfRange(record, Integer.BYTES, record.length);
    }

    static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(Math.addExact(first.length, second.length))
                .put(first)
                .put(second)
                .array();
    }

    /// The stream of the records, in pieces that are worth a message.
    static Iterator<byte[]> chunks(Iterator<byte[]> records) {
        return Iterators.until(() -> {
            List<byte[]> some = new ArrayList<>();
            int size = 0;
            while (size < CHUNK_BYTES && records.hasNext()) {
                some.add(records.next());
                size = Math.addExact(size, some.getLast().length);
            }
            if (some.size() <= 1) {
                return some.isEmpty() ? null : some.getFirst();
            }
            ByteBuffer chunk = ByteBuffer.allocate(size);
            some.forEach(chunk::put);
            return chunk.array();
        });
    }

    /// The records of a stream that is cut anywhere.
    static Iterator<byte[]> inChunks(Iterator<byte[]> chunks) {
        return of(new InputStream() {
            private InputStream chunk = InputStream.nullInputStream();

            @Override
            public int read() throws IOException {
                return advance() ? chunk.read() : -1;
            }

            @Override
            public int read(byte[] target, int start, int length) throws IOException {
                return advance() ? chunk.read(target, start, length) : -1;
            }

            private boolean advance() throws IOException {
                while (chunk.available() == 0 && chunks.hasNext()) {
                    chunk = new ByteArrayInputStream(chunks.next());
                }
                return chunk.available() > 0;
            }
        });
    }

    static Iterator<byte[]> of(InputStream stream) {
        DataInputStream in = new DataInputStream(stream);
        byte[] header = new byte[Integer.BYTES];
        return Iterators.until(() -> {
            try {
                if (in.readNBytes(header, 0, header.length) == 0) {
                    return null;
                }
                byte[] record = Arrays.copyOf(
                        header, Integer.BYTES + ByteBuffer.wrap(header).getInt());
                in.readFully(record, Integer.BYTES, record.length - Integer.BYTES);
                return record;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /// Here each record is one line's text.
    static void writeLines(Iterator<byte[]> records, OutputStream file) throws IOException {
        while (records.hasNext()) {
            byte[] line = records.next();
            file.write(line, Integer.BYTES, line.length - Integer.BYTES);
            file.write('\n');
        }
    }
}
