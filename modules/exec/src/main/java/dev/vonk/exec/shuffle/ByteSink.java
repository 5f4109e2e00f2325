package dev.vonk.exec.shuffle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// A byte buffer that grows.
public final class ByteSink {
    public static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ORDER);

    /// The buffer, with room for `bytes` more.
    public ByteBuffer room(long bytes) {
        if (buffer.remaining() < bytes) {
            int capacity = Math.toIntExact(buffer.position() + Math.max(bytes, buffer.position() / 2));
            buffer = ByteBuffer.allocate(capacity).order(ORDER).put(buffer.flip());
        }
        return buffer;
    }

    public void putInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void putLongs(long[] values, int count) {
        room(8L * count).asLongBuffer().put(values, 0, count);
        buffer.position(buffer.position() + 8 * count);
    }

    public void putInts(int[] values, int count) {
        room(4L * count).asIntBuffer().put(values, 0, count);
        buffer.position(buffer.position() + 4 * count);
    }

    public static long[] getLongs(ByteBuffer source, int count) {
        long[] values = new long[count];
        source.asLongBuffer().get(values);
        source.position(source.position() + 8 * count);
        return values;
    }

    public static int[] getInts(ByteBuffer source, int count) {
        int[] values = new int[count];
        source.asIntBuffer().get(values);
        source.position(source.position() + 4 * count);
        return values;
    }

    public void clear() {
        buffer.clear();
    }

    public int size() {
        return buffer.position();
    }

    /// The bytes so far, ready to be read.
    public ByteBuffer written() {
        return buffer.duplicate().order(ORDER).flip();
    }
}
