package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Node;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.apache.parquet.format.Type;

/// PLAIN values of a fixed width, each loaded straight from its place.
record PlainValues(Node.Leaf leaf, PageBytes bytes) implements ValueDecoder {
    /// The eight booleans of each byte.
    private static final long[] BITS_OF_BYTE = IntStream.range(0, 256 * Byte.SIZE)
            .mapToLong(i -> i / Byte.SIZE >> i % Byte.SIZE & 1)
            .toArray();

    @Override
    public FlatVector read(int first, Selection picks, Scratch scratch) {
        int[] rows = picks.rows();
        int count = picks.count();
        int span = rows[count - 1] + 1;
        Type type = leaf.physical();
        if (type == Type.BOOLEAN) {
            return booleans(first, rows, count, scratch);
        }
        int width = leaf.width();
        int at = bytes.at((long) first * width, (long) span * width);
        byte[] data = bytes.data();
        if (type == Type.INT96 || type == Type.FIXED_LEN_BYTE_ARRAY) {
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int i = 0; i < count; i++) {
                starts[i] = at + rows[i] * width;
                lengths[i] = width;
            }
            return new BytesVector(data, starts, lengths, null, count);
        }
        long[] values = scratch.longs(count);
        if (width == Long.BYTES) {
            longs(data, at, rows, count, values);
        } else {
            ints(data, at, rows, count, values);
        }
        if (type == Type.FLOAT) {
            for (int i = 0; i < count; i++) {
                values[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) values[i]));
            }
        }
        return new LongVector(values, null, count);
    }

    private static void longs(byte[] data, int at, int[] rows, int count, long[] values) {
        if (rows[count - 1] == count - 1) {
            ByteBuffer.wrap(data, at, count * Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(values, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            values[i] = LittleEndian.getLong(data, at + rows[i] * Long.BYTES);
        }
    }

    private static void ints(byte[] data, int at, int[] rows, int count, long[] values) {
        if (rows[count - 1] == count - 1) {
            for (int i = 0; i < count; i++) {
                values[i] = LittleEndian.getInt(data, at + i * Integer.BYTES);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            values[i] = LittleEndian.getInt(data, at + rows[i] * Integer.BYTES);
        }
    }

    private LongVector booleans(int first, int[] rows, int count, Scratch scratch) {
        int skip = first & 7;
        int at = bytes.at(first >>> 3, ((skip + rows[count - 1]) >>> 3) + 1L);
        byte[] data = bytes.data();
        long[] values = scratch.longs(count);
        int done = 0;
        if (skip == 0 && rows[count - 1] == count - 1) {
            for (; done + Byte.SIZE <= count; done += Byte.SIZE) {
                System.arraycopy(BITS_OF_BYTE, Byte.SIZE * (data[at + (done >>> 3)] & 0xFF), values, done, Byte.SIZE);
            }
        }
        for (int i = done; i < count; i++) {
            values[i] = BitUnpacker.get(data, at, skip + rows[i], 1);
        }
        return new LongVector(values, null, count);
    }
}
