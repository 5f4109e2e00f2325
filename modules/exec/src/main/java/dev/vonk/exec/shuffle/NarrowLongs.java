package dev.vonk.exec.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.function.LongFunction;

/// Longs as distances from their least, in as few whole bytes as the largest takes. Most are dates, keys and amounts,
/// and a byte saved here costs far less than writing it.
@SuppressWarnings("ByteBufferBackingArray") // Our buffers are whole heap arrays.
record NarrowLongs(byte[] bytes, int start, int width, long min) {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteSink.ORDER);

    static NarrowLongs of(long[] values, int count) {
        return pack(values, count, length -> ByteBuffer.allocate((int) length).order(ByteSink.ORDER));
    }

    static void write(long[] values, int count, ByteSink sink) {
        var _ = pack(values, count, sink::room);
    }

    /// Each value moves as a whole word, over what the one before left. So the last is followed by its word's
    /// rest.
    private static NarrowLongs pack(long[] values, int count, LongFunction<ByteBuffer> room) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(max - min), Byte.SIZE);
        ByteBuffer buffer = room.apply(1 + 2L * Long.BYTES + (long) width * count)
                .put((byte) width)
                .putLong(min);
        byte[] bytes = buffer.array();
        int start = buffer.position();
        for (int i = 0; i < count; i++) {
            WORD.set(bytes, start + i * width, values[i] - min);
        }
        buffer.position(start + width * count).putLong(0);
        return new NarrowLongs(bytes, start, width, min);
    }

    static long[] read(ByteBuffer source, int count) {
        int width = source.get();
        long min = source.getLong();
        int start = source.position();
        source.position(start + width * count + Long.BYTES);
        return new NarrowLongs(source.array(), start, width, min).longs(0, count);
    }

    long[] longs(int from, int count) {
        long mask = mask();
        int first = start + from * width;
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = ((long) WORD.get(bytes, first + i * width) & mask) + min;
        }
        return values;
    }

    int[] ints(int from, int count) {
        long mask = mask();
        int first = start + from * width;
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = (int) (((long) WORD.get(bytes, first + i * width) & mask) + min);
        }
        return values;
    }

    private long mask() {
        return width == Long.BYTES ? -1 : (1L << Byte.SIZE * width) - 1;
    }
}
