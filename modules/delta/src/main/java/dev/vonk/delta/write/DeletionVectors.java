package dev.vonk.delta.write;

import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.scan.DeletedRows;
import dev.vonk.formats.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/// Writes one commit's deletion vectors, all into one file. [DeletedRows] reads them.
public final class DeletionVectors {
    private static final int FORMAT_VERSION = 1;

    private final UUID id = UUID.randomUUID();
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();

    public DeletionVectors() {
        content.write(FORMAT_VERSION);
    }

    /// A vector that carries its rows with it.
    static DeletionVector inline(RoaringBitmap rows) {
        byte[] bytes = serialize(rows);
        return new DeletionVector("i", base85(bytes), -1, bytes.length, rows.getLongCardinality());
    }

    /// The vector can be read after [#store].
    DeletionVector add(RoaringBitmap rows) {
        byte[] bytes = serialize(rows);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        int offset = content.size();
        content.writeBytes(ByteBuffer.allocate(bytes.length + 8)
                .putInt(bytes.length)
                .put(bytes)
                .putInt((int) checksum.getValue())
                .array());
        ByteBuffer name =
                ByteBuffer.allocate(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        return new DeletionVector("u", base85(name.array()), offset, bytes.length, rows.getLongCardinality());
    }

    /// Within the table's folder.
    public String path() {
        return "deletion_vector_" + id + ".bin";
    }

    public void store(Location table) throws IOException {
        table.child(path()).put(content.toByteArray());
    }

    /// As a 64-bit bitmap with one bucket.
    private static byte[] serialize(RoaringBitmap rows) {
        rows.runOptimize();
        ByteBuffer bytes =
                ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
        rows.serialize(bytes.putInt(DeletedRows.MAGIC).putLong(1).putInt(0));
        return bytes.array();
    }

    private static String base85(byte[] bytes) {
        ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, 4) * 4));
        char[] text = new char[words.capacity() / 4 * 5];
        for (int start = 0; start < text.length; start += 5) {
            long word = Integer.toUnsignedLong(words.getInt());
            for (int i = start + 4; i >= start; i--, word /= 85) {
                text[i] = DeletedRows.BASE_85.charAt((int) (word % 85));
            }
        }
        return new String(text);
    }
}
