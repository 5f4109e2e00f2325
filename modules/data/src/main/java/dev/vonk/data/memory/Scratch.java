package dev.vonk.data.memory;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Working arrays for one thread, handed out like a stack so that batch after batch runs in the same cache lines.
///
/// An array may be longer than was asked for, and holds whatever its last user left. It is valid until [#release] is
/// called with a [#mark] from before it was taken. A scratch that is never released is simply the heap.
public final class Scratch {
    private static final int MOST_IDLE_BYTES = 2 << 20;
    private static final int MARK_BITS = 21;
    private static final long MARK_MASK = (1L << MARK_BITS) - 1;
    /// Tests run with assertions on. Spoiling released arrays there exposes an operator that kept one.
    private static final boolean SPOIL = Scratch.class.desiredAssertionStatus();

    private long[][] longs = new long[8][];
    private int[][] ints = new int[8][];
    private byte[][] bytes = new byte[8][];
    private int longsTaken;
    private int intsTaken;
    private int bytesTaken;

    public long[] longs(int length) {
        if (longsTaken == longs.length) {
            longs = Arrays.copyOf(longs, longsTaken * 2);
        }
        long[] array = longs[longsTaken];
        if (array == null || array.length < length) {
            array = longs[longsTaken] = new long[roomFor(length, array != null)];
        }
        longsTaken++;
        return array;
    }

    public int[] ints(int length) {
        if (intsTaken == ints.length) {
            ints = Arrays.copyOf(ints, intsTaken * 2);
        }
        int[] array = ints[intsTaken];
        if (array == null || array.length < length) {
            array = ints[intsTaken] = new int[roomFor(length, array != null)];
        }
        intsTaken++;
        return array;
    }

    public byte[] bytes(int length) {
        if (bytesTaken == bytes.length) {
            bytes = Arrays.copyOf(bytes, bytesTaken * 2);
        }
        byte[] array = bytes[bytesTaken];
        if (array == null || array.length < length) {
            array = bytes[bytesTaken] = new byte[roomFor(length, array != null)];
        }
        bytesTaken++;
        return array;
    }

    /// A bitmap of `bits` clear bits.
    public long[] bitmap(int bits) {
        int words = (bits + 63) >>> 6;
        long[] bitmap = longs(words);
        Arrays.fill(bitmap, 0, words, 0);
        return bitmap;
    }

    public long mark() {
        return longsTaken | (long) intsTaken << MARK_BITS | (long) bytesTaken << 2 * MARK_BITS;
    }

    public void release(long mark) {
        int keptLongs = (int) (mark & MARK_MASK);
        int keptInts = (int) (mark >>> MARK_BITS & MARK_MASK);
        int keptBytes = (int) (mark >>> 2 * MARK_BITS);
        if (SPOIL) {
            Arrays.stream(longs, keptLongs, longsTaken).forEach(array -> Arrays.fill(array, 0xA5A5A5A5A5A5A5A5L));
            Arrays.stream(ints, keptInts, intsTaken).forEach(array -> Arrays.fill(array, 0xA5A5A5A5));
            Arrays.stream(bytes, keptBytes, bytesTaken).forEach(array -> Arrays.fill(array, (byte) 0xA5));
        }
        longsTaken = keptLongs;
        intsTaken = keptInts;
        bytesTaken = keptBytes;
    }

    /// Lets go of the large arrays that are not in use, which nobody counts as memory any more.
    public void trim() {
        trim(longs, longsTaken, Long.BYTES);
        trim(ints, intsTaken, Integer.BYTES);
        trim(bytes, bytesTaken, 1);
    }

    private static void trim(@Nullable Object[] arrays, int taken, int entryBytes) {
        for (int i = taken; i < arrays.length; i++) {
            if (arrays[i] != null && Array.getLength(arrays[i]) > MOST_IDLE_BYTES / entryBytes) {
                arrays[i] = null;
            }
        }
    }

    /// A slot that was outgrown once is likely to be outgrown again, so it gets headroom.
    private static int roomFor(int length, boolean outgrown) {
        return outgrown ? Math.max(length, length + (length >> 1)) : length;
    }
}
