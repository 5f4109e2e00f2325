package dev.vonk.formats.buffer;

import dev.vonk.data.error.VonkException;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// A growing array of bytes that hot loops fill directly: [#reserve], write from [#size] on, then [#resize].
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // One thread owns a sink.
public final class ByteSink extends ByteArrayOutputStream {
    private static final int LONGEST = 3 << 29;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public ByteSink() {
        super(0);
    }

    public static void putInt(byte[] target, int at, int value) {
        INTS.set(target, at, value);
    }

    public static void putLong(byte[] target, int at, long value) {
        LONGS.set(target, at, value);
    }

    /// The first `length` bytes from `start` (eight at most) as a little-endian number.
    public static long word(byte[] source, int start, int length) {
        if (source.length - start >= Long.BYTES) {
            long word = (long) LONGS.get(source, start);
            return length >= Long.BYTES ? word : word & ~(-1L << (length << 3));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (source[start + i] & 0xFFL) << (i << 3);
        }
        return word;
    }

    /// The array, with room for `more` bytes past the size.
    public byte[] reserve(long more) {
        if (more > buf.length - count) {
            if (count + more > LONGEST) {
                throw VonkException.unsupported("writing more than 1.5 GB of one column for a few rows");
            }
            buf = Arrays.copyOf(buf, (int) Math.min(LONGEST, Math.max(count + more, 2L * buf.length)));
        }
        return buf;
    }

    public byte[] array() {
        return buf;
    }

    @Override
    public int size() {
        return count;
    }

    public void resize(int newSize) {
        count = newSize;
    }

    @Override
    public void write(int value) {
        reserve(1)[count++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int start, int length) {
        System.arraycopy(source, start, reserve(length), count, length);
        count += length;
    }

    public void writeInt(int value) {
        putInt(reserve(Integer.BYTES), count, value);
        count += Integer.BYTES;
    }

    /// Seven bits in each byte, the lowest first.
    public void writeVarint(long unsigned) {
        long rest = unsigned;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            write((int) rest | 0x80);
        }
        write((int) rest);
    }

    public void writeLong(long value) {
        putLong(reserve(Long.BYTES), count, value);
        count += Long.BYTES;
    }
}
