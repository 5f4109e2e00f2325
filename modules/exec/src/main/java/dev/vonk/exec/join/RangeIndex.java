package dev.vonk.exec.join;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Narrows the candidates of a join that has no keys but inequalities: a point in an interval, a band, or two
/// intervals that overlap. The build rows are sorted by a value that must be at most the probe row's, so the
/// candidates end where it gets too large. They start where the greatest so far of a value that must be at least the
/// probe row's gets large enough. Only order-preserving codes are compared, and the join still tests its whole
/// condition.
///
/// @param rows the build rows in that order
record RangeIndex(
        int[] rows,
        @Nullable Inequality atMost,
        long[] sorted,
        @Nullable Inequality atLeast,
        long[] greatestSoFar) {
    private static final int FEWEST_ROWS = 64;

    record Inequality(Expression build, Expression probe) {}

    static @Nullable RangeIndex of(HashJoin join, List<FlatVector> columns, int size) {
        Expression condition = join.residual();
        if (condition == null || size < FEWEST_ROWS || Expressions.isVolatile(condition)) {
            return null;
        }
        int probeWidth = join.probe().types().size();
        List<Inequality> atMost = inequalities(condition, Call.LESS, Call.GREATER, probeWidth);
        List<Inequality> atLeast = inequalities(condition, Call.GREATER, Call.LESS, probeWidth);
        if ((atMost.isEmpty() && atLeast.isEmpty()) || !Optimization.SEARCH_RANGES.applies()) {
            return null;
        }
        Inequality upper = atMost.isEmpty() ? null : atMost.getFirst();
        // Two bounds that share a side enclose something, where any two might not.
        Inequality lower = atLeast.stream()
                .filter(each -> upper != null && (each.build.equals(upper.build) || each.probe.equals(upper.probe)))
                .findFirst()
                .orElse(atLeast.isEmpty() ? null : atLeast.getFirst());
        List<Vector> all = new ArrayList<>(Collections.nCopies(probeWidth, new LongVector(new long[0], null, 0)));
        all.addAll(columns);
        Batch build = new Batch(all, size);
        Scratch heap = new Scratch();
        long[] keys = new Codes((upper != null ? upper : Objects.requireNonNull(lower)).build).of(build, heap);
        long[] reaches = lower == null ? keys : new Codes(lower.build).of(build, heap);
        if (keys == null || reaches == null) {
            return null;
        }
        int[] rows = RowSorter.sort(ascending(SimpleType.LONG), List.of(new LongVector(keys, null, size)), size);
        long[] greatest = Gather.longs(reaches, rows, size, heap);
        for (int i = 1; i < size; i++) {
            greatest[i] = Math.max(greatest[i], greatest[i - 1]);
        }
        return new RangeIndex(rows, upper, Gather.longs(keys, rows, size, heap), lower, greatest);
    }

    /// The conjuncts that say `build operator probe`, strictly or not.
    private static List<Inequality> inequalities(
            Expression condition, String operator, String mirrored, int probeWidth) {
        List<Inequality> found = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            for (int side = 0; side < 2; side++) {
                String wanted = side == 0 ? operator : mirrored;
                if (conjunct instanceof Call call
                        && (call.function().equals(wanted) || call.function().equals(wanted + "="))) {
                    Inequality each = new Inequality(call.argument(side), call.argument(1 - side));
                    BitSet ofProbe = Expressions.inputs(each.probe);
                    if (Expressions.inputs(each.build).nextSetBit(0) >= probeWidth
                            && !ofProbe.isEmpty()
                            && ofProbe.length() <= probeWidth
                            && each.build.type().equals(each.probe.type())) {
                        found.add(each);
                    }
                }
            }
        }
        return found;
    }

    private static KeyOrder ascending(DataType type) {
        return new KeyOrder(List.of(new Ordering(0, true, true)), List.of(type));
    }

    Search newSearch() {
        return new Search(
                this,
                atMost == null ? null : new Codes(atMost.probe),
                atLeast == null ? null : new Codes(atLeast.probe));
    }

    /// For one thread.
    record Search(
            RangeIndex index,
            @Nullable Codes upper,
            @Nullable Codes lower) {
        void narrow(Batch probe, int[] starts, int[] ends, Scratch scratch) {
            long[] most = upper == null ? null : upper.of(probe, scratch);
            long[] least = lower == null ? null : lower.of(probe, scratch);
            for (int row = 0; row < probe.size(); row++) {
                if (most != null && most[row] < Long.MAX_VALUE) {
                    ends[row] = firstAtLeast(index.sorted, most[row] + 1, ends[row]);
                }
                if (least != null) {
                    starts[row] = firstAtLeast(index.greatestSoFar, least[row], ends[row]);
                }
            }
        }

        private static int firstAtLeast(long[] ascending, long value, int end) {
            int low = 0;
            for (int high = end; low < high; ) {
                int middle = low + high >>> 1;
                boolean before = ascending[middle] < value;
                low = before ? middle + 1 : low;
                high = before ? high : middle;
            }
            return low;
        }
    }

    private record Codes(Evaluator value, KeyOrder order) {
        Codes(Expression value) {
            this(Evaluator.of(value, 0), ascending(value.type()));
        }

        /// Null if the value fails for some row. Whether that is an error depends on the rest of the
        /// condition.
        long @Nullable [] of(Batch batch, Scratch scratch) {
            try {
                return order.prefixes(value.evaluate(batch, Selection.all(batch.size()), scratch), scratch);
            } catch (VonkException _) {
                return null;
            }
        }
    }
}
