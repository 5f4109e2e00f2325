package dev.vonk.exec.join;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.key.KeyEquality;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.TagTable;
import dev.vonk.exec.operator.Parallelism;
import java.util.Arrays;
import java.util.List;

/// Gives each distinct key of a build side a number, its slot. Once built it is only read, by any number of threads.
sealed interface KeyIndex permits KeyIndex.Keyless, KeyIndex.Ranked, KeyIndex.Hashed, SortedKeys {
    int ABSENT = TagTable.ABSENT;

    /// Slots are numbered below this.
    int slotCount();

    /// The slot of each row's key, or [#ABSENT].
    int[] find(List<FlatVector> keys, int size, Scratch scratch);

    long bytes();

    /// For a join with no keys: all rows, if there are any, share one slot.
    record Keyless(boolean hasRows) implements KeyIndex {
        @Override
        public int slotCount() {
            return 1;
        }

        @Override
        public int[] find(List<FlatVector> keys, int size, Scratch scratch) {
            int[] slots = scratch.ints(size);
            Arrays.fill(slots, 0, size, hasRows ? 0 : ABSENT);
            return slots;
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    /// For one integer key: a key's slot is the number of smaller keys, counted in the bitmap. There is no hashing
    /// and no collision, it takes 1.5 bits for each possible key, and probes in key order read memory in order.
    record Ranked(KeyBitmap set, int[] keysBeforeWord, int slotCount) implements KeyIndex {
        static long bytesFor(KeyRange range) {
            return 12 * ((range.max() - range.min()) >>> 6);
        }

        static Ranked of(KeyBitmap set) {
            int[] before = new int[set.bits().length];
            int count = 0;
            for (int word = 0; word < before.length; word++) {
                before[word] = count;
                count += Long.bitCount(set.bits()[word]);
            }
            return new Ranked(set, before, count);
        }

        @Override
        public int[] find(List<FlatVector> keys, int size, Scratch scratch) {
            LongVector key = (LongVector) keys.getFirst();
            int[] slots = scratch.ints(size);
            find(key.values(), 0, size, slots);
            long[] nulls = key.nulls();
            if (nulls != null) {
                for (int i = Bitmaps.next(nulls, 0, size); i < size; i = Bitmaps.next(nulls, i + 1, size)) {
                    slots[i] = ABSENT;
                }
            }
            return slots;
        }

        void find(long[] values, int from, int to, int[] slots) {
            if (slotCount == set.span()) {
                subtract(values, from, to, slots);
                return;
            }
            long[] bits = set.bits();
            for (int i = from; i < to; i++) {
                int position = set.position(values[i]);
                long upToKey = bits[position >>> 6] << ~position;
                int present = (int) (upToKey >> 63);
                slots[i] = (keysBeforeWord[position >>> 6] + Long.bitCount(upToKey) & present) - 1;
            }
        }

        /// Where no key is missing, the count of smaller ones is a difference.
        private void subtract(long[] values, int from, int to, int[] slots) {
            long min = set.min();
            long last = slotCount - 1L;
            for (int i = from; i < to; i++) {
                long offset = values[i] - min;
                slots[i] = (int) (offset | (offset | last - offset) >> 63);
            }
        }

        @Override
        public long bytes() {
            return 12L * keysBeforeWord.length;
        }
    }

    /// For any keys: a key's slot is the number of one build row that has it.
    record Hashed(TagTable table, List<FlatVector> buildKeys, int slotCount) implements KeyIndex {
        private static final int FETCHED_AT_ONCE = 256;

        /// Also sets the slot of each of `rows` in `slots`.
        static Hashed of(List<FlatVector> keys, Selection rows, int[] slots, Parallelism parallelism) {
            TagTable table = new TagTable(rows.count());
            long[] hashes = KeyHash.of(keys, slots.length, new Scratch());
            Parallelism.forRanges(parallelism, rows.count(), (from, to) -> {
                Scratch scratch = new Scratch();
                int[] matched = new int[FETCHED_AT_ONCE];
                for (int first = from; first < to; first += FETCHED_AT_ONCE) {
                    int end = Math.min(to, first + FETCHED_AT_ONCE);
                    // A first look with no branch lets the cache misses of many rows overlap.
                    for (int i = first; i < end; i++) {
                        slots[rows.rows()[i]] = table.atHomeOf(hashes[rows.rows()[i]]);
                    }
                    int count = 0;
                    for (int i = first; i < end; i++) {
                        int row = rows.rows()[i];
                        slots[row] = table.findOrAdd(hashes[row], _ -> true, row);
                        matched[count] = row;
                        count += slots[row] == row ? 0 : 1;
                    }
                    int collisions = KeyEquality.keepUnequal(keys, matched, count, keys, slots, scratch);
                    for (int i = 0; i < collisions; i++) {
                        int row = matched[i];
                        slots[row] = table.findOrAdd(
                                hashes[row], other -> KeyEquality.rowsEqual(keys, row, keys, other), row);
                    }
                }
            });
            return new Hashed(table, keys, slots.length);
        }

        @Override
        public int[] find(List<FlatVector> keys, int size, Scratch scratch) {
            long[] hashes = KeyHash.of(keys, size, scratch);
            int[] slots = scratch.ints(size);
            table.findByTag(hashes, size, slots, scratch);
            Selection found = present(slots, size, scratch);
            int collisions = KeyEquality.keepUnequal(keys, found.rows(), found.count(), buildKeys, slots, scratch);
            for (int i = 0; i < collisions; i++) {
                int row = found.rows()[i];
                slots[row] = table.findOrAdd(
                        hashes[row], other -> KeyEquality.rowsEqual(keys, row, buildKeys, other), ABSENT);
            }
            return slots;
        }

        @Override
        public long bytes() {
            return table.bytes();
        }
    }

    static boolean allPresent(int[] slots, int size) {
        int signs = 0;
        for (int i = 0; i < size; i++) {
            signs |= slots[i] >> 31;
        }
        return signs == 0;
    }

    /// The rows that have a slot, in an array of their own.
    static Selection present(int[] slots, int size, Scratch scratch) {
        int[] flags = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            flags[i] = ~slots[i] >>> 31;
        }
        return Selection.ofFlags(flags, size);
    }
}
