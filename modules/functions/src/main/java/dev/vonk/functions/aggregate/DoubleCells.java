package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// An accumulator of one or two doubles whose state is a few doubles, the first of which counts the rows. A group's
/// cells lie side by side, so a row touches one cache line. Rows with a null are passed over.
abstract class DoubleCells implements Accumulator {
    static final int COUNT = 0;

    double[] cells = new double[0];
    private final int width;
    private int groupCount;

    DoubleCells(int width) {
        this.width = width;
    }

    /// Binds a function from `arity` doubles to a double.
    static AggregateCall bind(Binding use, int arity) {
        use.expectArguments(arity, arity);
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < arity; i++) {
            values.add(use.as(i, SimpleType.DOUBLE));
        }
        return use.call(values, SimpleType.DOUBLE, true, false);
    }

    /// `xs` and `ys` are the bits of the first and of the last argument.
    abstract void addRows(int[] groups, int rows, long[] xs, long[] ys);

    /// Merges a state into the cells from `at` on. Both have seen rows.
    abstract void mergeGroup(int at, double[] other);

    abstract boolean hasResult(int at);

    abstract double resultAt(int at);

    @Override
    public final List<DataType> stateTypes() {
        return Collections.nCopies(width, SimpleType.DOUBLE);
    }

    @Override
    public final void grow(int count) {
        groupCount = Math.max(groupCount, count);
        int needed = Math.multiplyExact(width, count);
        if (needed > cells.length) {
            cells = Arrays.copyOf(cells, Groups.capacity(cells.length, needed));
        }
    }

    @Override
    public final void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        FlatVector xs = arguments.getFirst().flatten(scratch);
        FlatVector ys = arguments.size() == 1 ? xs : arguments.getLast().flatten(scratch);
        Selection kept = Selection.notNull(Bitmaps.or(xs.nulls(), ys.nulls(), rows, scratch), rows, scratch);
        long[] first = Groups.longs(xs.take(kept, scratch), scratch);
        long[] last = arguments.size() == 1 ? first : Groups.longs(ys.take(kept, scratch), scratch);
        addRows(Groups.take(groups, rows, kept, scratch), kept.count(), first, last);
    }

    @Override
    public final void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        add(Vectors.zeros(rows, scratch), rows, arguments, scratch);
    }

    @Override
    public final void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        long[][] members = new long[width][];
        Arrays.setAll(members, member -> Groups.longs(state.get(member), scratch));
        double[] other = new double[width];
        for (int i = 0; i < rows; i++) {
            for (int member = 0; member < width; member++) {
                other[member] = Double.longBitsToDouble(members[member][i]);
            }
            int at = width * groups[i];
            if (cells[at + COUNT] == 0) {
                System.arraycopy(other, 0, cells, at, width);
            } else if (other[COUNT] > 0) {
                mergeGroup(at, other);
            }
        }
    }

    @Override
    public final List<Vector> state(int from, int count, Scratch scratch) {
        List<Vector> state = new ArrayList<>();
        for (int member = 0; member < width; member++) {
            long[] bits = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                bits[i] = Double.doubleToRawLongBits(cells[width * (from + i) + member]);
            }
            state.add(new LongVector(bits, null, count));
        }
        return state;
    }

    @Override
    public final Vector result(int from, int count, Scratch scratch) {
        long[] bits = scratch.longs(count);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            int at = width * (from + i);
            if (hasResult(at)) {
                bits[i] = Double.doubleToRawLongBits(resultAt(at));
            } else {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return new LongVector(bits, nulls, count);
    }

    @Override
    public final void clear() {
        Arrays.fill(cells, 0, width * groupCount, 0);
        groupCount = 0;
    }

    @Override
    public final long bytes() {
        return 8L * cells.length;
    }
}
