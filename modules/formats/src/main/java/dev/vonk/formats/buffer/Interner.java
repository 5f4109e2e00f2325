package dev.vonk.formats.buffer;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import java.util.Arrays;

/// Numbers distinct values from 0, in the order in which they first come. One interner takes either `long`s or byte
/// strings.
public final class Interner {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final int FIRST_CAPACITY = 16;
    /// Four slots for each entry keep nearly every look-up to one probe, and its branch predictable.
    private static final int SLOTS_PER_ENTRY = 4;

    /// An id plus one, or 0 where the slot is free.
    private int[] slots = new int[FIRST_CAPACITY * SLOTS_PER_ENTRY];
    /// The value itself or, for a byte string of eight bytes or more, its hash.
    private long[] keys = new long[FIRST_CAPACITY];

    /// For the low bits of an integer, the id that was last found with them.
    private int[] byLowBits = new int[0];

    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private final ByteSink strings = new ByteSink();
    private int size;

    public int idOf(long value) {
        for (int slot = firstSlot(value); ; slot = nextSlot(slot)) {
            int id = slots[slot] - 1;
            if (id < 0) {
                return add(slot, value);
            }
            if (keys[id] == value) {
                return id;
            }
        }
    }

    /// Puts the ids of `values[rows[0..count)]` into `ids`, from `at` on. Integers tend to lie close together, and
    /// then their low bits find them with no hashing and no collisions.
    public void idsOfIntegers(long[] values, int[] rows, int count, int[] ids, int at) {
        if (byLowBits.length < slots.length) {
            byLowBits = new int[slots.length];
        }
        int[] guesses = byLowBits;
        int mask = guesses.length - 1;
        if (size == 0 && count > 0) {
            var _ = idOf(values[rows[0]]); // A guess that was never made is 0, which must be an id.
        }
        for (int i = 0; i < count; i++) {
            long value = values[rows[i]];
            int id = guesses[(int) value & mask];
            if (keys[id] != value) {
                id = guesses[(int) value & mask] = idOf(value);
            }
            ids[at + i] = id;
        }
    }

    public int idOf(byte[] source, int start, int length) {
        boolean fitsKey = length < Long.BYTES;
        long key = fitsKey ? ByteWords.head(source, start, length) | (long) length << 56 : hash(source, start, length);
        for (int slot = firstSlot(key); ; slot = nextSlot(slot)) {
            int id = slots[slot] - 1;
            if (id < 0) {
                return addString(slot, key, source, start, length);
            }
            if (keys[id] == key
                    && (fitsKey
                            || Arrays.equals(
                                    strings.array(),
                                    starts[id],
                                    starts[id] + lengths[id],
                                    source,
                                    start,
                                    start + length))) {
                return id;
            }
        }
    }

    public int size() {
        return size;
    }

    /// The total length of the byte strings.
    public int stringBytes() {
        return strings.size();
    }

    /// The values by id, valid until the next change.
    public FlatVector values() {
        return starts.length == 0
                ? new LongVector(keys, null, size)
                : new BytesVector(strings.array(), starts, lengths, null, size);
    }

    public void clear() {
        Arrays.fill(slots, 0);
        Arrays.fill(byLowBits, 0);
        strings.resize(0);
        size = 0;
    }

    /// The memory held.
    public long bytes() {
        return 4L * (slots.length + byLowBits.length) + 8L * keys.length + 8L * starts.length + strings.array().length;
    }

    /// Negative, which the key of a short string never is.
    private static long hash(byte[] source, int start, int length) {
        long hash = length;
        int last = start + length - Long.BYTES;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ ByteWords.head(source, at, Long.BYTES)) * GOLDEN, 29);
        }
        return Long.rotateLeft((hash ^ ByteWords.head(source, last, Long.BYTES)) * GOLDEN, 29) | Long.MIN_VALUE;
    }

    private int firstSlot(long key) {
        return (int) ((key ^ key >>> 32) * GOLDEN >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }

    private int nextSlot(int slot) {
        return slot + 1 & slots.length - 1;
    }

    private int addString(int slot, long key, byte[] source, int start, int length) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, keys.length);
            lengths = Arrays.copyOf(lengths, keys.length);
        }
        starts[size] = strings.size();
        lengths[size] = length;
        strings.write(source, start, length);
        return add(slot, key);
    }

    private int add(int slot, long key) {
        keys[size++] = key;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        slots = new int[keys.length * SLOTS_PER_ENTRY];
        for (int id = 0; id < size; id++) {
            int slot = firstSlot(keys[id]);
            while (slots[slot] != 0) {
                slot = nextSlot(slot);
            }
            slots[slot] = id + 1;
        }
    }
}
