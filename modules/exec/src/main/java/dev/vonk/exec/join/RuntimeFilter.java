package dev.vonk.exec.join;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.Keys;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.IntegerFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A summary of one key of a join's build side, with which scans on the probe side drop rows that cannot match. It may
/// keep a row that has no match, and never keeps a null.
///
/// @param range present for integer keys
/// @param exact present if those are dense enough
/// @param bloom otherwise, a Bloom filter in which each key sets four bits of one word
public record RuntimeFilter(
        DataType type, @Nullable KeyRange range, @Nullable KeyBitmap exact, long[] bloom) {
    private static final int KEYS_PER_BLOOM_WORD = 4;

    /// Whether the bits of keys of this type are in the keys' order.
    static boolean isInteger(DataType type) {
        return type.layout() == Layout.LONG && !type.isFloating();
    }

    /// `key` is normalised, and `rows` are those that can match.
    static RuntimeFilter of(DataType type, FlatVector key, Selection rows) {
        KeyRange range = null;
        if (isInteger(type) && !rows.isEmpty()) {
            range = KeyRange.of((LongVector) key, rows);
            KeyBitmap exact = KeyBitmap.of((LongVector) key, rows, range);
            if (exact != null) {
                return new RuntimeFilter(type, range, exact, new long[0]);
            }
        }
        long[] bloom = new long[rows.isEmpty() ? 0 : 2 * Integer.highestOneBit(rows.count() / KEYS_PER_BLOOM_WORD + 8)];
        long[] hashes = KeyHash.of(List.of(key), key.size(), new Scratch());
        for (int i = 0; i < rows.count(); i++) {
            long hash = hashes[rows.rows()[i]];
            bloom[(int) hash & bloom.length - 1] |= bloomBits(hash);
        }
        return new RuntimeFilter(type, range, null, bloom);
    }

    /// Keeps every row that is not null, and rules out only splits that lie outside `range`.
    static RuntimeFilter ofRange(DataType type, @Nullable KeyRange range) {
        return new RuntimeFilter(type, range, null, new long[] {-1});
    }

    public Selection select(Vector column, Scratch scratch) {
        int size = column.size();
        int[] rows = scratch.ints(size);
        FlatVector key = Keys.normalize(type, column, scratch);
        int count = 0;
        if (exact != null && key instanceof LongVector integers) {
            count = selectExactly(exact, integers.values(), size, rows);
        } else if (exact != null) {
            return Selection.notNull(key.nulls(), size, scratch);
        } else if (bloom.length > 0) {
            count = selectByBloom(KeyHash.of(List.of(key), size, scratch), size, rows);
        }
        Selection kept = new Selection(rows, count);
        long[] nulls = Bitmaps.take(key.nulls(), rows, count, scratch);
        return kept.narrow(Selection.notNull(nulls, count, scratch), scratch);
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
        return exact == null
                || !(statistics.min() instanceof Long least && statistics.max() instanceof Long greatest)
                || exact.mayHoldAnyOf(least, greatest);
    }

    long bytes() {
        return 8L * (exact == null ? bloom.length : exact.bits().length);
    }

    private static int selectExactly(KeyBitmap set, long[] values, int size, int[] rows) {
        // A loop of its own, as the JIT turns this one into vector instructions.
        for (int i = 0; i < size; i++) {
            rows[i] = set.position(values[i]);
        }
        return IntegerFilter.selectMembers(set.bits(), rows, size, rows);
    }

    private int selectByBloom(long[] hashes, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            long missing = bloomBits(hashes[i]) & ~bloom[(int) hashes[i] & bloom.length - 1];
            rows[count] = i;
            count += Long.bitCount(missing) - 1 >>> 31;
        }
        return count;
    }

    private static long bloomBits(long hash) {
        return 1L << (hash >>> 32) | 1L << (hash >>> 38) | 1L << (hash >>> 44) | 1L << (hash >>> 50);
    }
}
