package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.kernel.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Totals of integers or unscaled decimals, exact in 128 bits.
///
/// A total is `carry * 2^64 + low` with `low` *signed*. A total that fits a `long` therefore has no carry, whatever
/// its sign, and the array of carries does not exist until some total needs it.
final class ExactTotals implements Totals {
    /// The high word of a total that went past 128 bits. It stays so through additions and merges, and is beyond
    /// every decimal's range.
    private static final long OVERFLOWED = Long.MIN_VALUE;

    private static final int MOST_PASSES = 6;
    private static final DataType STATE = new DecimalType(DecimalType.MAX_PRECISION, 0);

    private long[] lows = new long[0];
    private long @Nullable [] carries;
    private final Marks atZero = new Marks();
    private int groupCount;

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void grow(int count) {
        groupCount = Math.max(groupCount, count);
        lows = Groups.withRoom(lows, count);
        if (carries != null && carries.length < lows.length) {
            carries = Arrays.copyOf(carries, lows.length);
        }
    }

    @Override
    public void add(int[] groups, FlatVector values, @Nullable Counts counts, Scratch scratch) {
        int rows = values.size();
        if (values instanceof LongVector narrow) {
            if (Groups.suitLanes(groupCount, rows)
                    && (addByPasses(groups, narrow.values(), rows, counts)
                            || addInLanes(groups, narrow.values(), rows, counts, scratch))) {
                return;
            }
            addNarrow(groups, narrow.values(), rows);
        } else {
            addWide(groups, (Int128Vector) values);
        }
        if (counts != null) {
            counts.addRows(groups, rows, scratch);
        }
    }

    @Override
    public void addAll(FlatVector values, Scratch scratch) {
        int rows = values.size();
        if (!(values instanceof LongVector narrow && addUnchecked(narrow.values(), rows))) {
            add(Vectors.zeros(rows, scratch), values, null, scratch);
        }
    }

    /// Adds the values to group 0, or returns false if they are so large that their sum might wrap.
    private boolean addUnchecked(long[] values, int rows) {
        int bits = 63 - bitsFor(rows);
        long bias = 1L << bits;
        long biased = 0;
        long total = 0;
        // The JIT would not vectorise a loop that only sums.
        for (int i = 0; i < rows; i++) {
            biased |= values[i] + bias;
            total += values[i];
        }
        boolean fits = biased >>> bits + 1 == 0;
        if (fits) {
            addOne(0, total);
        }
        return fits;
    }

    @Override
    public boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        int rows = values.size();
        long[] entries = values.values();
        if (!fit(entries, rows, 63 - bitsFor(rows))) {
            return false;
        }
        long[] before = scratch.longs(rows + 1);
        before[0] = 0;
        for (int i = 0; i < rows; i++) {
            before[i + 1] = before[i] + (values.isNull(i) ? 0 : entries[i]);
        }
        int[] present = Counts.presentBefore(values, scratch);
        for (int group = 0; group < groups; group++) {
            if (present[ends[group]] > present[starts[group]]) {
                addOne(group, before[ends[group]] - before[starts[group]]);
            }
        }
        return true;
    }

    /// For very few groups, a pass of vector instructions for each is quicker than one pass that stores. A total's
    /// count lies in its low bits. Returns false, having done nothing, if there are too many or the values too
    /// large.
    private boolean addByPasses(int[] groups, long[] values, int rows, @Nullable Counts counts) {
        int countBits = bitsFor(rows);
        if (groupCount > MOST_PASSES || !fit(values, rows, 63 - 2 * countBits)) {
            return false;
        }
        for (int group = 0; group < groupCount; group++) {
            addCounted(group, countedTotal(groups, values, rows, group, countBits), countBits, counts);
        }
        return true;
    }

    private static long countedTotal(int[] groups, long[] values, int rows, int group, int countBits) {
        long total = 0;
        for (int i = 0; i < rows; i++) {
            total += (values[i] << countBits | 1) & (groups[i] ^ group) - 1 >> 31;
        }
        return total;
    }

    private void addCounted(int group, long counted, int countBits, @Nullable Counts counts) {
        if (counted != 0) {
            addOne(group, counted >> countBits);
            if (counts != null) {
                counts.add(group, counted & (1L << countBits) - 1);
            }
        }
    }

    /// Keeps a lane's count in its low bits and its sum above them, so that one unchecked addition for each row
    /// gives both. Returns false, having done nothing, if the values are too large for that.
    private boolean addInLanes(int[] groups, long[] values, int rows, @Nullable Counts counts, Scratch scratch) {
        int countBits = bitsFor(rows / Groups.LANES + Groups.LANES);
        if (!fit(values, rows, 63 - 2 * countBits)) {
            return false;
        }
        long[] lanes = Groups.emptyLanes(groupCount, scratch);
        long unit = 1L << countBits;
        int i = 0;
        for (; i + Groups.LANES <= rows; i += Groups.LANES) {
            lanes[Groups.LANES * groups[i]] += values[i] * unit + 1;
            lanes[Groups.LANES * groups[i + 1] + 1] += values[i + 1] * unit + 1;
            lanes[Groups.LANES * groups[i + 2] + 2] += values[i + 2] * unit + 1;
            lanes[Groups.LANES * groups[i + 3] + 3] += values[i + 3] * unit + 1;
        }
        for (; i < rows; i++) {
            lanes[Groups.LANES * groups[i]] += values[i] * unit + 1;
        }
        for (int lane = 0; lane < Groups.LANES * groupCount; lane++) {
            addCounted(lane / Groups.LANES, lanes[lane], countBits, counts);
        }
        return true;
    }

    private void addNarrow(int[] groups, long[] values, int rows) {
        long[] cells = lows;
        boolean reachedZero = false;
        for (int i = 0; i < rows; i++) {
            int group = groups[i];
            long value = values[i];
            long before = cells[group];
            long after = before + value;
            cells[group] = after;
            if (wrapped(before, value, after)) {
                carry(group, Long.signum(value));
            }
            reachedZero |= after == 0;
        }
        if (reachedZero) {
            atZero.markWhere(cells, 0, groups, rows);
        }
    }

    private void addWide(int[] groups, Int128Vector values) {
        long[] high = values.high();
        long[] low = values.low();
        addNarrow(groups, low, values.size());
        for (int i = 0; i < values.size(); i++) {
            long carry = high[i] == OVERFLOWED ? OVERFLOWED : high[i] - (low[i] >> 63);
            if (carry != 0) {
                carry(groups[i], carry);
            }
        }
    }

    private void addOne(int group, long value) {
        long before = lows[group];
        long after = before + value;
        lows[group] = after;
        if (wrapped(before, value, after)) {
            carry(group, Long.signum(value));
        }
        if (after == 0) {
            atZero.mark(group);
        }
    }

    private void carry(int group, long more) {
        if (carries == null) {
            carries = new long[lows.length];
        }
        long before = carries[group];
        long after = before + more;
        carries[group] =
                before == OVERFLOWED || more == OVERFLOWED || wrapped(before, more, after) ? OVERFLOWED : after;
    }

    @Override
    public FlatVector vector(int from, int count, Scratch scratch) {
        long[] low = Groups.slice(lows, from, count, scratch);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            if (low[i] == 0 && !atZero.has(from + i)) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        if (carries == null) {
            return new LongVector(low, nulls, count);
        }
        long[] high = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            long carry = carries[from + i];
            high[i] = carry == OVERFLOWED ? OVERFLOWED : carry + (low[i] >> 63);
        }
        return new Int128Vector(high, low, nulls, count).narrowIfFits();
    }

    @Override
    public void clear() {
        Arrays.fill(lows, 0, groupCount, 0);
        carries = null;
        atZero.clear();
        groupCount = 0;
    }

    @Override
    public long bytes() {
        return (carries == null ? 8L : 16L) * lows.length + atZero.bytes();
    }

    private static boolean wrapped(long left, long right, long sum) {
        return ((left ^ sum) & (right ^ sum)) < 0;
    }

    private static int bitsFor(int count) {
        return 32 - Integer.numberOfLeadingZeros(count);
    }

    /// Whether all values lie in `[-2^bits, 2^bits)`, by a loop that the compiler vectorises.
    private static boolean fit(long[] values, int rows, int bits) {
        long bias = 1L << bits;
        long biased = 0;
        for (int i = 0; i < rows; i++) {
            biased |= values[i] + bias;
        }
        return biased >>> bits + 1 == 0;
    }
}
