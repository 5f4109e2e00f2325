package dev.vonk.exec.join;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Members;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.Keys;
import dev.vonk.functions.eval.IntegerFilters;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A summary of one key of a join's build side, with which scans on the probe side drop rows that cannot match. It may
/// keep a row that has no match, and never keeps a null.
///
/// @param range present for integer keys
/// @param exact present if those are dense enough
/// @param bloom otherwise, a Bloom filter in which each key sets four bits of one word
/// @param listed beside that, few integer keys in order, which rule out the splits that lie between them
public record RuntimeFilter(
        DataType type, @Nullable KeyRange range, @Nullable KeyBitmap exact, long[] bloom, long[] listed) {
    private static final int KEYS_PER_BLOOM_WORD = 4;
    private static final int MOST_LISTED_KEYS = 1 << 13;
    private static final long[] NONE = {};

    static RuntimeFilter exactly(DataType type, @Nullable KeyRange range, KeyBitmap keys) {
        return new RuntimeFilter(type, range, keys, NONE, NONE);
    }

    /// `key` is normalised, and `rows` are those that can match.
    static RuntimeFilter of(DataType type, FlatVector key, Selection rows) {
        KeyRange range = null;
        if (IntegerFilters.isInteger(type) && !rows.isEmpty()) {
            range = KeyRange.of((LongVector) key, rows);
            KeyBitmap exact = KeyBitmap.of((LongVector) key, rows, range);
            if (exact != null) {
                return exactly(type, range, exact);
            }
        }
        long[] bloom = new long[rows.isEmpty() ? 0 : 2 * Integer.highestOneBit(rows.count() / KEYS_PER_BLOOM_WORD + 8)];
        long[] hashes = KeyHash.of(List.of(key), key.size(), new Scratch());
        for (int i = 0; i < rows.count(); i++) {
            long hash = hashes[rows.rows()[i]];
            bloom[(int) hash & bloom.length - 1] |= bloomBits(hash);
        }
        long[] listed = new long[range != null && rows.count() <= MOST_LISTED_KEYS ? rows.count() : 0];
        for (int i = 0; i < listed.length; i++) {
            listed[i] = ((LongVector) key).values()[rows.rows()[i]];
        }
        Arrays.sort(listed);
        return new RuntimeFilter(type, range, null, bloom, listed);
    }

    /// Keeps every row that is not null, and rules out only splits that lie outside `range`.
    static RuntimeFilter ofRange(DataType type, @Nullable KeyRange range) {
        return new RuntimeFilter(type, range, null, new long[] {-1}, NONE);
    }

    public Selection select(Vector column, Scratch scratch) {
        int size = column.size();
        FlatVector key = Keys.normalize(type, column, scratch);
        if (exact != null && key instanceof LongVector integers) {
            return selectExactly(exact, integers.values(), size, scratch).withoutNulls(key.nulls(), scratch);
        } else if (exact != null) {
            return Selection.notNull(key.nulls(), size, scratch);
        } else if (bloom.length == 0) {
            return Selection.all(0);
        }
        return selectByBloom(KeyHash.of(List.of(key), size, scratch), size, scratch)
                .withoutNulls(key.nulls(), scratch);
    }

    /// False if no row that these statistics describe can pass.
    public boolean mayMatch(ColumnStatistics statistics) {
        if (statistics.allNull() || (exact == null && bloom.length == 0)) {
            return false;
        }
        if (range == null || statistics.min() == null || statistics.max() == null) {
            return true;
        }
        if (Values.compare(statistics.max(), Values.fromLong(type, range.min())) < 0
                || Values.compare(statistics.min(), Values.fromLong(type, range.max())) > 0) {
            return false;
        }
        if (!(statistics.min() instanceof Long least && statistics.max() instanceof Long greatest)) {
            return true;
        }
        return exact != null ? exact.mayHoldAnyOf(least, greatest) : mayListAnyOf(least, greatest);
    }

    private boolean mayListAnyOf(long least, long greatest) {
        int at = Arrays.binarySearch(listed, least);
        return listed.length == 0 || at >= 0 || (~at < listed.length && listed[~at] <= greatest);
    }

    long bytes() {
        return 8L * (exact == null ? bloom.length + listed.length : exact.bits().length);
    }

    private static Selection selectExactly(KeyBitmap set, long[] values, int size, Scratch scratch) {
        int[] positions = scratch.ints(size);
        // A loop of its own, as the JIT turns this one into vector instructions.
        for (int i = 0; i < size; i++) {
            positions[i] = set.position(values[i]);
        }
        return Members.select(set.bits(), positions, size);
    }

    private Selection selectByBloom(long[] hashes, int size, Scratch scratch) {
        int[] flags = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            long missing = bloomBits(hashes[i]) & ~bloom[(int) hashes[i] & bloom.length - 1];
            flags[i] = Long.bitCount(missing) - 1 >>> 31;
        }
        return Selection.ofFlags(flags, size);
    }

    private static long bloomBits(long hash) {
        return 1L << (hash >>> 32) | 1L << (hash >>> 38) | 1L << (hash >>> 44) | 1L << (hash >>> 50);
    }
}
