package dev.vonk.formats.buffer;

import dev.vonk.data.error.VonkException;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/// A growing array of bytes that hot loops fill directly: [#reserve], write from [#size] on, then [#resize].
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // One thread owns a sink.
public final class ByteSink extends ByteArrayOutputStream {
    private static final int LONGEST = 3 << 29;

    public ByteSink() {
        super(0);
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
        LittleEndian.putInt(reserve(Integer.BYTES), count, value);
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
        LittleEndian.putLong(reserve(Long.BYTES), count, value);
        count += Long.BYTES;
    }
}
