package dev.vonk.formats.parquet.read;

import dev.vonk.formats.parquet.Damage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/// The process's spare byte arrays, by size, so that one split after another works in the same memory.
final class Buffers {
    static final byte[] NONE = new byte[Window.SLACK];

    private static final int SMALLEST = 16 << 10;
    private static final int LARGEST = 64 << 20;
    private static final long LIMIT = Math.min(
            Runtime.getRuntime().maxMemory() / 32,
            (32L << 20) * Runtime.getRuntime().availableProcessors());

    private static final Map<Integer, ArrayDeque<byte[]>> SPARE = new HashMap<>();
    private static long spareBytes;

    private Buffers() {}

    /// An array with room for `length` bytes and [Window#SLACK] more. It holds whatever its last user left.
    static byte[] take(int length) {
        Damage.check(length >= 0 && length < Integer.MAX_VALUE - 2 * Window.SLACK, "a page is larger than 2 GB");
        if (length > LARGEST) {
            return new byte[length + Window.SLACK];
        }
        int size = Math.max(SMALLEST, Integer.highestOneBit(Math.max(1, length - 1)) << 1) + Window.SLACK;
        synchronized (SPARE) {
            ArrayDeque<byte[]> spare = SPARE.get(size);
            if (spare != null && !spare.isEmpty()) {
                spareBytes -= size;
                return spare.removeLast();
            }
        }
        return new byte[size];
    }

    static void give(byte[] buffer) {
        if (buffer == NONE || buffer.length > LARGEST + Window.SLACK) {
            return;
        }
        synchronized (SPARE) {
            if (spareBytes + buffer.length <= LIMIT) {
                spareBytes += buffer.length;
                SPARE.computeIfAbsent(buffer.length, _ -> new ArrayDeque<>()).addLast(buffer);
            }
        }
    }
}
