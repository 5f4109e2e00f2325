package dev.vonk.cluster.block;

import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.ByteSink;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// The unit in which blocks are written and read: some rows or records, compressed where that pays.
///
/// @param key what the rows are filed under within their map task
/// @param length of the contents. It is that of `stored` if they are not compressed.
public record Frame(int key, int length, byte[] stored) {
    static final int HEAD_BYTES = 4 * Integer.BYTES;

    /// Null at the end of the stream.
    static @Nullable Frame read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(HEAD_BYTES);
        if (bytes.length == 0) {
            return null;
        } else if (bytes.length < HEAD_BYTES) {
            throw new EOFException("a block ends too soon");
        }
        ByteBuffer head = ByteBuffer.wrap(bytes);
        int key = head.getInt();
        int length = head.getInt();
        int storedLength = head.getInt();
        if (storedLength < 0 || storedLength > length) {
            throw new IOException("a block is damaged");
        }
        byte[] stored = new byte[storedLength];
        if (in.readNBytes(stored, 0, storedLength) < storedLength
                || head.getInt() != checksum(bytes, stored, storedLength)) {
            throw new IOException("a block is damaged");
        }
        return new Frame(key, length, stored);
    }

    static byte[] head(int key, int length, byte[] stored, int storedLength) {
        byte[] bytes = new byte[HEAD_BYTES];
        ByteBuffer head = ByteBuffer.wrap(bytes).putInt(key).putInt(length).putInt(storedLength);
        head.putInt(checksum(bytes, stored, storedLength));
        return bytes;
    }

    private static int checksum(byte[] head, byte[] stored, int storedLength) {
        CRC32C sum = new CRC32C();
        sum.update(head, 0, HEAD_BYTES - Integer.BYTES);
        sum.update(stored, 0, storedLength);
        return (int) sum.getValue();
    }

    /// The array is not to be changed.
    public byte[] contents() {
        if (stored.length == length) {
            return stored;
        }
        byte[] contents = new byte[length];
        var _ = Lz4Decompressor.create().decompress(stored, 0, stored.length, contents, 0, length);
        return contents;
    }

    public Batch rows() {
        return BatchCodec.read(ByteBuffer.wrap(contents()).order(ByteSink.ORDER));
    }
}
