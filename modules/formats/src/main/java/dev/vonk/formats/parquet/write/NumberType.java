package dev.vonk.formats.parquet.write;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.buffer.LittleEndian;
import org.apache.parquet.format.Type;

/// The types that a [LongVector] holds. A boolean takes a byte here, until its page is packed.
record NumberType(Type type) implements PhysicalType {
    @Override
    public long plainBytes(FlatVector values, int[] rows, int from, int to) {
        return (long) (to - from) * width();
    }

    @Override
    public void writePlain(FlatVector values, int[] rows, int from, int to, ByteSink out) {
        long[] numbers = ((LongVector) values).values();
        byte[] target = out.reserve(plainBytes(values, rows, from, to));
        int at = out.size();
        switch (type) {
            case BOOLEAN -> {
                for (int i = from; i < to; i++) {
                    target[at++] = (byte) numbers[rows[i]];
                }
            }
            case INT32 -> {
                for (int i = from; i < to; i++, at += Integer.BYTES) {
                    LittleEndian.putInt(target, at, (int) numbers[rows[i]]);
                }
            }
            case FLOAT -> {
                for (int i = from; i < to; i++, at += Float.BYTES) {
                    LittleEndian.putInt(
                            target, at, Float.floatToRawIntBits((float) Double.longBitsToDouble(numbers[rows[i]])));
                }
            }
            default -> {
                for (int i = from; i < to; i++, at += Long.BYTES) {
                    LittleEndian.putLong(target, at, numbers[rows[i]]);
                }
            }
        }
        out.resize(at);
    }

    @Override
    public void intern(FlatVector values, int[] rows, int count, Interner dictionary, int[] ids, int at) {
        long[] numbers = ((LongVector) values).values();
        if (!isFloating()) {
            dictionary.idsOfIntegers(numbers, rows, count, ids, at);
            return;
        }
        for (int i = 0; i < count; i++) {
            ids[at + i] = dictionary.idOf(numbers[rows[i]]);
        }
    }

    @Override
    public Bounds bounds(FlatVector values, int[] rows, int from, int to) {
        long[] numbers = ((LongVector) values).values();
        if (isFloating()) {
            return floatingBounds(numbers, rows, from, to);
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, numbers[rows[i]]);
            max = Math.max(max, numbers[rows[i]]);
        }
        return bounds(new Extremes(min, max));
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        long first = ByteWords.head(left, 0, left.length);
        long second = ByteWords.head(right, 0, right.length);
        return switch (type) {
            case INT32 -> Integer.compare((int) first, (int) second);
            case FLOAT -> Float.compare(Float.intBitsToFloat((int) first), Float.intBitsToFloat((int) second));
            case DOUBLE -> Double.compare(Double.longBitsToDouble(first), Double.longBitsToDouble(second));
            default -> Long.compare(first, second);
        };
    }

    Bounds bounds(Extremes integers) {
        return new Bounds(plain(integers.min()), plain(integers.max()), 0);
    }

    boolean isFloating() {
        return type == Type.FLOAT || type == Type.DOUBLE;
    }

    private Bounds floatingBounds(long[] bits, int[] rows, int from, int to) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        int nans = 0;
        for (int i = from; i < to; i++) {
            double value = Double.longBitsToDouble(bits[rows[i]]);
            min = value < min ? value : min;
            max = value > max ? value : max;
            nans += Double.isNaN(value) ? 1 : 0;
        }
        // The format wants a bound of zero to take in both zeros.
        return new Bounds(
                plain(Double.doubleToRawLongBits(min == 0 ? -0.0 : min)),
                plain(Double.doubleToRawLongBits(max == 0 ? 0.0 : max)),
                nans);
    }

    private byte[] plain(long value) {
        ByteSink bytes = new ByteSink();
        writePlain(new LongVector(new long[] {value}, null, 1), new int[1], 0, 1, bytes);
        return bytes.toByteArray();
    }

    int width() {
        return switch (type) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }
}
