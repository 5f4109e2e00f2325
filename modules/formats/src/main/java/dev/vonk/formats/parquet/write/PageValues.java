package dev.vonk.formats.parquet.write;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Extremes;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The values of the page that is being filled, when they are in no dictionary.
final class PageValues {
    private final PhysicalType type;
    private final ByteSink bytes = new ByteSink();
    private final ByteSink encoded = new ByteSink();
    private int deltaBlock;
    /// For DELTA: the integers, or the lengths of the strings.
    private long[] numbers = new long[0];
    private int count;
    private PhysicalType.@Nullable Bounds bounds;

    /// @param bounds absent if there are no values
    record Encoded(Encoding encoding, ByteSink bytes, PhysicalType.@Nullable Bounds bounds) {}

    PageValues(PhysicalType type) {
        this.type = type;
    }

    /// See [ChunkPlan#deltaBlock].
    void setDeltaBlock(int size) {
        deltaBlock = size;
    }

    void append(FlatVector entries, int[] rows, int from, int to) {
        if (from == to) {
            return;
        }
        if (deltaBlock > 0 && numbers.length < count + to - from) {
            numbers = Arrays.copyOf(numbers, Math.max(count + to - from, 2 * numbers.length));
        }
        if (deltaBlock > 0 && entries instanceof LongVector integers) {
            appendIntegers(integers.values(), rows, from, to);
            return;
        }
        if (deltaBlock > 0) {
            appendStrings((BytesVector) entries, rows, from, to);
        } else {
            type.writePlain(entries, rows, from, to, bytes);
        }
        PhysicalType.Bounds added = type.bounds(entries, rows, from, to);
        bounds = bounds == null ? added : bounds.union(added, type);
    }

    private void appendIntegers(long[] values, int[] rows, int from, int to) {
        int shift = count - from;
        for (int i = from; i < to; i++) {
            numbers[shift + i] = values[rows[i]];
        }
        count += to - from;
    }

    private void appendStrings(BytesVector strings, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            numbers[count++] = strings.lengths()[rows[i]];
            bytes.write(strings.data(), strings.starts()[rows[i]], strings.lengths()[rows[i]]);
        }
    }

    /// About what the values will take in the page.
    int size() {
        return bytes.size() + 2 * count;
    }

    long bytes() {
        return (long) bytes.array().length + encoded.array().length + 8L * numbers.length;
    }

    /// The result is valid until [#clear].
    Encoded encode() {
        if (deltaBlock == 0) {
            if (type instanceof NumberType(Type physical) && physical == Type.BOOLEAN) {
                packBooleans();
            }
            return new Encoded(Encoding.PLAIN, bytes, bounds);
        }
        if (type instanceof NumberType integers) {
            DeltaEncoder.encode(numbers, count, deltaBlock, integers.type() == Type.INT32, encoded);
            return new Encoded(
                    Encoding.DELTA_BINARY_PACKED,
                    encoded,
                    count == 0 ? null : integers.bounds(Extremes.of(numbers, 0, count)));
        }
        DeltaEncoder.encode(numbers, count, deltaBlock, true, encoded);
        encoded.write(bytes.array(), 0, bytes.size());
        return new Encoded(Encoding.DELTA_LENGTH_BYTE_ARRAY, encoded, bounds);
    }

    void clear() {
        bytes.resize(0);
        encoded.resize(0);
        count = 0;
        bounds = null;
    }

    /// Turns bytes into bits, in place. The multiplication gathers eight bytes' lowest bits in the highest byte.
    private void packBooleans() {
        byte[] array = bytes.array();
        for (int at = 0; at < bytes.size(); at += Byte.SIZE) {
            long eight = ByteWords.head(array, at, Math.min(Byte.SIZE, bytes.size() - at));
            array[at / Byte.SIZE] = (byte) (eight * 0x0102040810204080L >>> 56);
        }
        bytes.resize(Math.ceilDiv(bytes.size(), Byte.SIZE));
    }
}
