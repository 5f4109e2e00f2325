package dev.vonk.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.functions.avro.AvroInput;
import dev.vonk.functions.row.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An Avro container file: a header of notes, and then blocks of records. The header and each block end in the same
/// random marker, by which a reader finds a block from any position.
final class Container {
    static final String MAGIC = "Obj\1";
    static final int MARKER_BYTES = 16;
    static final String SCHEMA = "avro.schema";
    static final String CODEC = "avro.codec";
    static final String SPARK_VERSION = "org.apache.spark.version";
    static final String LEGACY_CALENDAR = "org.apache.spark.legacyDateTime";
    static final String TIME_ZONE = "org.apache.spark.timeZone";

    private static final int LONGEST_NUMBER = 10;
    private static final int WINDOW = 64 << 10;
    private static final int LARGEST_NOTE = 64 << 20;

    private final FileInput file;
    private final Map<String, String> notes = new HashMap<>();
    private final byte[] marker;
    private final AvroInput numbers = new AvroInput();
    private final ByteSink stored = new ByteSink();
    private final ByteSink records = new ByteSink();
    private final byte[] window = new byte[4 << 10];
    private long windowStart;
    private int windowLength;
    private long position;
    private int blockBytes;

    Container(FileInput file) {
        this.file = file;
        Damage.check(
                file.size() > MAGIC.length() && new String(bytes(MAGIC.length()), UTF_8).equals(MAGIC),
                "it is not an Avro file");
        for (long count; (count = number()) != 0; ) {
            if (count < 0) {
                var _ = number();
            }
            for (long i = 0; i < Math.abs(count); i++) {
                notes.put(new String(bytes(number()), UTF_8), new String(bytes(number()), UTF_8));
            }
        }
        marker = bytes(MARKER_BYTES);
    }

    @Nullable
    String note(String key) {
        return notes.get(key);
    }

    String schema() {
        String schema = notes.get(SCHEMA);
        if (schema == null) {
            throw new Damage("its header has no schema");
        }
        return schema;
    }

    /// Where the next block starts.
    long position() {
        return position;
    }

    /// Moves to just after the first marker that starts at `from` or later.
    void seek(long from) {
        if (from <= position - MARKER_BYTES) {
            return;
        }
        Text sought = new Text(marker);
        byte[] bytes = new byte[WINDOW];
        position = file.size();
        for (long start = from; start + MARKER_BYTES <= file.size(); start += WINDOW - MARKER_BYTES + 1) {
            int length = (int) Math.min(WINDOW, file.size() - start);
            file.read(start, bytes, 0, length);
            int at = new Text(bytes).moveTo(0, length).indexOf(sought, 0);
            if (at >= 0) {
                position = start + at + MARKER_BYTES;
                return;
            }
        }
    }

    /// Reads a block, and returns how many records it has. The count is not yet checked.
    long readBlock() {
        long count = number();
        long length = number();
        Damage.check(
                length >= 0 && length <= Math.min(Integer.MAX_VALUE / 2, file.size() - position - MARKER_BYTES),
                "it is cut short, or a block's length is damaged");
        blockBytes = (int) length;
        file.read(position, stored.reserve(length + MARKER_BYTES), 0, blockBytes + MARKER_BYTES);
        Damage.check(
                Arrays.equals(stored.array(), blockBytes, blockBytes + MARKER_BYTES, marker, 0, MARKER_BYTES),
                "a block does not end in the file's marker");
        position += length + MARKER_BYTES;
        return count;
    }

    /// Those of the block that was read last.
    Text records() {
        return AvroCodec.named(notes.getOrDefault(CODEC, "null")).decompress(stored.array(), blockBytes, records);
    }

    private long number() {
        long wanted = Math.min(LONGEST_NUMBER, file.size() - position);
        if (position < windowStart || position + wanted > windowStart + windowLength) {
            windowStart = position;
            windowLength = (int) Math.min(window.length, file.size() - position);
            file.read(position, window, 0, windowLength);
        }
        long value = numbers.open(window, (int) (position - windowStart), (int) wanted)
                .readLong();
        position += wanted - numbers.remaining();
        return value;
    }

    private byte[] bytes(long length) {
        Damage.check(
                length >= 0 && length <= Math.min(LARGEST_NOTE, file.size() - position),
                "its header is cut short or damaged");
        byte[] bytes = new byte[(int) length];
        if (position >= windowStart && position + length <= windowStart + windowLength) {
            System.arraycopy(window, (int) (position - windowStart), bytes, 0, bytes.length);
        } else {
            file.read(position, bytes, 0, bytes.length);
        }
        position += length;
        return bytes;
    }
}
