package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Totals of doubles, added in the order of the rows so that they round as Spark's do.
final class FloatingTotals implements Totals {
    /// A total that starts from 0.0 never becomes -0.0, so that value can stand for "no value yet". Adding 0.0 to
    /// each input makes the first addition give what it would have given from 0.0.
    private static final double EMPTY = -0.0;

    private double[] totals = new double[0];
    private int groupCount;

    @Override
    public DataType stateType() {
        return SimpleType.DOUBLE;
    }

    @Override
    public void grow(int count) {
        if (count > totals.length) {
            totals = Arrays.copyOf(totals, Groups.capacity(totals.length, count));
        }
        if (count > groupCount) {
            Arrays.fill(totals, groupCount, count, EMPTY);
            groupCount = count;
        }
    }

    @Override
    public void add(int[] groups, FlatVector values, @Nullable Counts counts, Scratch scratch) {
        long[] bits = ((LongVector) values).values();
        double[] cells = totals;
        int rows = values.size();
        for (int i = 0; i < rows; i++) {
            cells[groups[i]] += Double.longBitsToDouble(bits[i]) + 0.0;
        }
        if (counts != null) {
            counts.addRows(groups, rows, scratch);
        }
    }

    @Override
    public void addAll(FlatVector values, Scratch scratch) {
        long[] bits = ((LongVector) values).values();
        double total = totals[0] + 0.0;
        for (int i = 0, rows = values.size(); i < rows; i++) {
            total += Double.longBitsToDouble(bits[i]);
        }
        totals[0] = total;
    }

    @Override
    public boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        long[] addends = scratch.longs(values.size());
        for (int i = 0; i < values.size(); i++) {
            addends[i] = Double.doubleToRawLongBits(
                    values.isNull(i) ? EMPTY : Double.longBitsToDouble(values.values()[i]) + 0.0);
        }
        for (int group = 0; group < groups; group++) {
            double total = totals[group];
            for (int i = starts[group], end = ends[group]; i < end; i++) {
                total += Double.longBitsToDouble(addends[i]);
            }
            totals[group] = total;
        }
        return true;
    }

    @Override
    public LongVector vector(int from, int count, Scratch scratch) {
        long[] bits = scratch.longs(count);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            bits[i] = Double.doubleToRawLongBits(totals[from + i]);
            if (bits[i] == Double.doubleToRawLongBits(EMPTY)) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return new LongVector(bits, nulls, count);
    }

    @Override
    public void clear() {
        groupCount = 0;
    }

    @Override
    public long bytes() {
        return 8L * totals.length;
    }
}
