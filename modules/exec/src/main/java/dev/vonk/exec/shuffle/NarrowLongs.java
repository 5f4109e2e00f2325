package dev.vonk.exec.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;

/// Longs as distances from their least, in as few whole bytes as the largest takes. Most are dates, keys and amounts,
/// and a byte saved here costs far less than writing it.
@SuppressWarnings("ByteBufferBackingArray") // Our buffers are whole heap arrays.
final class NarrowLongs {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteSink.ORDER);

    private NarrowLongs() {}

    /// Each value moves as a whole word, over what the one before left. So the last is followed by its word's
    /// rest.
    static void write(long[] values, int count, ByteSink sink) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(max - min), Byte.SIZE);
        ByteBuffer buffer = sink.room(1 + 2L * Long.BYTES + (long) width * count)
                .put((byte) width)
                .putLong(min);
        byte[] bytes = buffer.array();
        int start = buffer.position();
        for (int i = 0; i < count; i++) {
            WORD.set(bytes, start + i * width, values[i] - min);
        }
        buffer.position(start + width * count).putLong(0);
    }

    static long[] read(ByteBuffer source, int count) {
        int width = source.get();
        long min = source.getLong();
        long mask = width == Long.BYTES ? -1 : (1L << Byte.SIZE * width) - 1;
        byte[] bytes = source.array();
        int start = source.position();
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = ((long) WORD.get(bytes, start + i * width) & mask) + min;
        }
        source.position(start + width * count + Long.BYTES);
        return values;
    }
}
