package dev.vonk.delta.scan;

import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Reads deletion vectors.
public final class DeletedRows {
    /// Stands before the portable form of a 64-bit Roaring bitmap.
    public static final int MAGIC = 1681511377;

    /// The digits of Z85, which spells four bytes as five characters.
    public static final String BASE_85 =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

    private static final int UUID_LENGTH = 20;

    private DeletedRows() {}

    /// The file that holds the vector, or null for an inline one.
    public static @Nullable Location file(Location table, DeletionVector vector) {
        String text = vector.pathOrInline();
        return switch (vector.storageType()) {
            case "i" -> null;
            case "p" -> FilePaths.resolve(table, text);
            case "u" -> {
                ByteBuffer id = decode(text.substring(text.length() - UUID_LENGTH));
                yield table.resolve(text.substring(0, text.length() - UUID_LENGTH))
                        .child("deletion_vector_" + new UUID(id.getLong(), id.getLong()) + ".bin");
            }
            default ->
                throw VonkException.unsupported("deletion vectors of the storage type '" + vector.storageType() + "'");
        };
    }

    /// The indexes of the deleted rows, as unsigned integers.
    public static RoaringBitmap read(Location table, DeletionVector vector) {
        Location file = null;
        try {
            file = file(table, vector);
            ByteBuffer bytes = (file == null ? decode(vector.pathOrInline()) : stored(file, vector))
                    .order(ByteOrder.LITTLE_ENDIAN);
            if (bytes.getInt() != MAGIC) {
                throw new IOException("it is in an unknown format");
            }
            RoaringBitmap rows = new RoaringBitmap();
            long buckets = bytes.getLong();
            if (buckets > 1 || (buckets == 1 && bytes.getInt() != 0)) {
                throw VonkException.unsupported("deletion vectors for files of more than 2^32 rows");
            } else if (buckets == 1) {
                rows.deserialize(bytes);
            }
            if (rows.getLongCardinality() != vector.cardinality()) {
                throw new IOException(
                        "it has " + rows.getLongCardinality() + " rows, where the log says " + vector.cardinality());
            }
            return rows;
        } catch (VonkException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw VonkException.execution(
                    "DELTA_DELETION_VECTOR_CHECKSUM_MISMATCH",
                    "A deletion vector in " + requireNonNullElse(file, table) + " is damaged: " + e.getMessage() + ".",
                    e);
        }
    }

    private static ByteBuffer stored(Location file, DeletionVector vector) throws IOException {
        int size = vector.sizeInBytes();
        try (FileInput input = DataFile.at(file).open()) {
            long offset = Math.max(1, vector.offset());
            if (size < 0 || offset + size + 8 > input.size()) {
                throw new IOException("the file is too short");
            }
            ByteBuffer bytes = ByteBuffer.allocate(size + 8);
            input.read(offset, bytes.array(), 0, size + 8);
            CRC32 checksum = new CRC32();
            checksum.update(bytes.array(), 4, size);
            if (bytes.getInt(0) != size || bytes.getInt(4 + size) != (int) checksum.getValue()) {
                throw new IOException("its size or checksum is wrong");
            }
            return bytes.slice(4, size);
        }
    }

    private static ByteBuffer decode(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / 5 * 4);
        for (int start = 0; start < text.length(); start += 5) {
            int word = 0;
            for (int i = start; i < start + 5; i++) {
                word = word * 85 + BASE_85.indexOf(text.charAt(i));
            }
            bytes.putInt(word);
        }
        return bytes.flip();
    }
}
