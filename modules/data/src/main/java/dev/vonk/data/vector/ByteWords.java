package dev.vonk.data.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Eight bytes of an array at a time, with the first of them lowest.
public final class ByteWords {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    public static long get(byte[] data, int start) {
        return (long) WORD.get(data, start);
    }

    public static void set(byte[] data, int start, long word) {
        WORD.set(data, start, word);
    }

    /// The first eight of `length` bytes, with zeros after fewer.
    public static long head(byte[] data, int start, int length) {
        if (start > data.length - Long.BYTES) {
            return atEnd(data, start, length);
        }
        return get(data, start) & (length < Long.BYTES ? (1L << Byte.SIZE * length) - 1 : -1);
    }

    private static long atEnd(byte[] data, int start, int length) {
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[start + i] & 0xFFL) << Byte.SIZE * i;
        }
        return word;
    }
}
