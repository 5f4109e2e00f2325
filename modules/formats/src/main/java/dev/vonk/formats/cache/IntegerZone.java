package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Members;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.IntegerFilter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Whole numbers as their distances from the least. A null is one past the greatest, so no filter need look at
/// `nulls`.
record IntegerZone(long min, long max, Codes codes, long @Nullable [] nulls, ColumnStatistics statistics)
        implements Zone {
    /// Leaves room to add two codes in an `int`.
    static final int WIDEST = (1 << 30) - 1;

    private static final Selection NONE = new Selection(new int[0], 0);

    static IntegerZone of(LongVector vector, long min, long max, ColumnStatistics statistics, Scratch scratch) {
        long[] values = vector.values();
        int size = vector.size();
        int[] codes = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            codes[i] = (int) (values[i] - min);
        }
        int greatest = (int) (max - min);
        long[] nulls = null;
        if (statistics.nulls() > 0) {
            nulls = Arrays.copyOf(Objects.requireNonNull(vector.nulls()), Bitmaps.words(size));
            greatest++;
            for (int i = 0; i < size; i++) {
                codes[i] = Bitmaps.get(nulls, i) ? greatest : codes[i];
            }
        }
        return new IntegerZone(min, max, Codes.of(codes, size, greatest), nulls, statistics);
    }

    @Override
    public Vector read(int first, Selection rows, Scratch scratch) {
        int count = rows.count();
        long[] values = scratch.longs(count);
        int[] selected = scratch.ints(count);
        codes.read(first, rows, selected);
        long base = min;
        for (int i = 0; i < count; i++) {
            values[i] = base + selected[i];
        }
        long[] absent = nulls == null || Codes.isDense(rows)
                ? Bitmaps.slice(nulls, first, count, scratch)
                : nullsAmong(selected, count, scratch);
        return new LongVector(values, absent, count);
    }

    /// As [SplitReader#select].
    Selection select(IntegerFilter filter, int first, Selection rows, Scratch scratch) {
        if (filter.greatest() < min || filter.least() > max || filter.least() > filter.greatest()) {
            return NONE;
        }
        int count = rows.count();
        long[] members = filter.members();
        if (members == null && nulls == null && filter.least() <= min && filter.greatest() >= max) {
            return Selection.all(count);
        }
        int low = (int) (Math.max(filter.least(), min) - min);
        int high = (int) (Math.min(filter.greatest(), max) - min);
        int[] selected = scratch.ints(count);
        codes.read(first, rows, selected);
        if (members == null) {
            flagBetween(selected, count, low, high);
            return Selection.ofFlags(selected, count);
        }
        int clearBit = (int) (filter.greatest() - filter.least()) + 1;
        toBits(selected, count, low, high, (int) (min - filter.least()), clearBit);
        return Members.select(members, selected, count);
    }

    @Override
    public long bytes() {
        return codes.bytes() + (nulls == null ? 0 : 8L * nulls.length);
    }

    /// The codes, which this overwrites, tell far sooner than the rows' scattered bits.
    private long @Nullable [] nullsAmong(int[] selected, int count, Scratch scratch) {
        int greatest = (int) (max - min);
        int any = 0;
        for (int i = 0; i < count; i++) {
            selected[i] = greatest - selected[i] >>> 31;
            any |= selected[i];
        }
        return any == 0 ? null : Bitmaps.ofFlags(selected, count, scratch);
    }

    private static void flagBetween(int[] codes, int count, int low, int high) {
        for (int i = 0; i < count; i++) {
            codes[i] = (low - 1 - codes[i] & codes[i] - high - 1) >>> 31;
        }
    }

    /// A loop of its own, as the JIT turns this one into vector instructions.
    private static void toBits(int[] codes, int count, int low, int high, int offset, int clearBit) {
        for (int i = 0; i < count; i++) {
            int outside = (codes[i] - low | high - codes[i]) >> 31;
            codes[i] = codes[i] + offset & ~outside | clearBit & outside;
        }
    }
}
