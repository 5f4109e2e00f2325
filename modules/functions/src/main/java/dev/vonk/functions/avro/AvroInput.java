package dev.vonk.functions.avro;

import dev.vonk.functions.row.Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// A cursor over values in Avro's binary encoding. It trusts no length or count that it reads.
public final class AvroInput {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /// Nulls and empty records take no bytes, so only a limit tells their count from a damaged one.
    private static final long MOST_EMPTY_VALUES = 1 << 24;

    private Text window = new Text(new byte[0]);
    private byte[] data = window.data();
    private int position;
    private int end;
    private long emptyValues;

    /// Bytes that are no value of the schema.
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Malformed(String problem) {
            super(problem, null, false, false);
        }
    }

    public AvroInput open(byte[] source, int start, int length) {
        if (source != data) {
            window = new Text(source);
            data = source;
        }
        position = start;
        end = start + length;
        emptyValues = 0;
        return this;
    }

    public int remaining() {
        return end - position;
    }

    public long readLong() {
        long zigzag = 0;
        for (int at = position, shift = 0; at < end && shift < Long.SIZE; shift += 7) {
            byte next = data[at++];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                position = at;
                return zigzag >>> 1 ^ -(zigzag & 1);
            }
        }
        throw new Malformed("a number does not end");
    }

    int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw new Malformed(value + " stands where an int should");
        }
        return (int) value;
    }

    boolean readBoolean() {
        return data[skip(1)] == 1;
    }

    float readFloat() {
        return Float.intBitsToFloat((int) INTS.get(data, skip(Float.BYTES)));
    }

    long readDoubleBits() {
        return (long) LONGS.get(data, skip(Double.BYTES));
    }

    /// Valid until the next read.
    public Text readBytes() {
        return readFixed(readLong());
    }

    public Text readFixed(long length) {
        return window.moveTo(skip(length), (int) length);
    }

    /// The position of a union's branch, or of an enum's symbol.
    int readChoice(int choices) {
        long choice = readLong();
        if (choice < 0 || choice >= choices) {
            throw new Malformed("a union or an enum has " + choices + " choices, and no number " + choice);
        }
        return (int) choice;
    }

    /// How many items follow in an array or a map, which ends at 0.
    public long readItemCount() {
        long count = readLong();
        if (count < 0) {
            count = -count;
            var _ = readLong();
        }
        return checkCount(count);
    }

    public long checkCount(long count) {
        if (count > remaining()) {
            emptyValues += Math.min(count, MOST_EMPTY_VALUES + 1);
        }
        if (count < 0 || emptyValues > MOST_EMPTY_VALUES) {
            throw new Malformed(count + " values cannot fit in " + remaining() + " bytes");
        }
        return count;
    }

    /// Returns where the bytes start.
    int skip(long length) {
        if (length < 0 || length > end - position) {
            throw new Malformed("a value of " + length + " bytes stands where " + remaining() + " are left");
        }
        position += (int) length;
        return position - (int) length;
    }
}
