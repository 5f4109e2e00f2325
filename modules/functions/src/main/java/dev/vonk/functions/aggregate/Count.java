package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.function.RangeAccumulator;
import java.util.List;

/// Counts the rows in which no argument is null, or those in which a condition holds.
final class Count implements RangeAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("count"),
                    "The number of rows in which no argument is null.",
                    "SELECT count(x) FROM VALUES (7), (NULL), (7) AS t(x)",
                    "2",
                    use -> use.call(use.arguments(), SimpleType.LONG, false, false),
                    _ -> new Count(false)),
            new AggregateFunction(
                    List.of("count_if"),
                    "The number of rows for which the condition is true.",
                    "SELECT count_if(x > 4) FROM VALUES (3), (NULL), (8) AS t(x)",
                    "1",
                    use -> use.call(List.of(use.truth()), SimpleType.LONG, false, false),
                    _ -> new Count(true)));

    private final boolean conditional;
    private final Counts counts = new Counts();

    private Count(boolean conditional) {
        this.conditional = conditional;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(SimpleType.LONG);
    }

    @Override
    public void grow(int count) {
        counts.grow(count);
    }

    @Override
    public void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        long mark = scratch.mark();
        Selection kept = counted(rows, arguments, scratch);
        int[] keptGroups = Groups.take(groups, rows, kept, scratch);
        counts.addRows(keptGroups, kept.count(), scratch);
        scratch.release(mark);
    }

    @Override
    public void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        counts.add(
                0,
                arguments.isEmpty() ? rows : counted(rows, arguments, scratch).count());
    }

    @Override
    public boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        if (!conditional) {
            counts.addRanges(starts, ends, groups, values, scratch);
        }
        return !conditional;
    }

    private Selection counted(int rows, List<Vector> arguments, Scratch scratch) {
        long[] nulls = null;
        for (Vector argument : arguments) {
            nulls = Bitmaps.or(nulls, Vectors.nulls(argument, scratch), rows, scratch);
        }
        Selection present = Selection.notNull(nulls, rows, scratch);
        if (!conditional) {
            return present;
        }
        long[] truths = Groups.longs(arguments.getFirst(), scratch);
        int[] kept = scratch.ints(present.count());
        int count = 0;
        for (int i = 0; i < present.count(); i++) {
            int row = present.rows()[i];
            kept[count] = row;
            count += (int) truths[row];
        }
        return new Selection(kept, count);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        counts.addCounts(groups, rows, Groups.longs(state.getFirst(), scratch));
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return counts.vector(from, count, scratch);
    }

    @Override
    public void clear() {
        counts.clear();
    }

    @Override
    public long bytes() {
        return counts.bytes();
    }
}
