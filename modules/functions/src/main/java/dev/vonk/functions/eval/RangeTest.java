package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.table.IntegerFilter;

/// Comparisons of one column of numbers with constants. They select in one pass over the column as it lies, where
/// each comparison would gather it and make a pass of its own.
///
/// @param floating whether the bounds are [IntegerFilters#rank]s
/// @param written the same condition as it was written, for all other uses
record RangeTest(int column, long least, long greatest, boolean floating, Evaluator written) implements Evaluator {
    /// `written` itself unless the condition is such a test.
    static Evaluator around(Evaluator written, Expression condition) {
        IntegerFilter range = condition.type() == SimpleType.BOOLEAN ? IntegerFilters.rangeOf(condition) : null;
        if (range == null) {
            return written;
        }
        int column = Expressions.inputs(condition).nextSetBit(0);
        return new RangeTest(column, range.least(), range.greatest(), IntegerFilters.isOnFloats(condition), written);
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        return written.evaluate(batch, rows, scratch);
    }

    @Override
    public Selection select(Batch batch, Selection rows, Scratch scratch) {
        if (rows.isEmpty() || least > greatest) {
            return Selection.all(0);
        }
        if (!(batch.column(column) instanceof LongVector numbers)) {
            return written.select(batch, rows, scratch);
        }
        int count = rows.count();
        long[] values = rows.isAll(numbers.size())
                ? numbers.values()
                : Gather.longs(numbers.values(), rows.rows(), count, scratch);
        int[] flags = scratch.ints(count);
        flagBetween(floating ? ranks(values, count, scratch) : values, count, least, greatest - least, flags);
        return rows.narrow(Selection.ofFlags(flags, count), scratch).withoutNulls(numbers.nulls(), scratch);
    }

    private static long[] ranks(long[] values, int count, Scratch scratch) {
        long[] ranks = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            ranks[i] = IntegerFilters.rank(values[i]);
        }
        return ranks;
    }

    /// The top bit of the unsigned comparison is worked out by hand, so that the loop has no branch.
    private static void flagBetween(long[] values, int size, long least, long span, int[] flags) {
        long wide = span >> 63;
        for (int i = 0; i < size; i++) {
            long offset = values[i] - least;
            long rest = span - offset;
            flags[i] = (int) (~(offset & rest | (offset | rest) & ~wide) >>> 63);
        }
    }
}
