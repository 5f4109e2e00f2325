package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyEquality;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.WindowCall.Bound;
import dev.vonk.plan.physical.Ordering;
import java.util.Arrays;
import java.util.List;

/// Sorted rows, and where their partitions and their runs of peers begin. Each array of starts ends with the row
/// count.
final class Partitions {
    final Batch rows;
    final int[] starts;
    final int[] peerStarts;
    final Scratch scratch;
    private final List<Ordering> orderBy;

    /// `keys` are the normalised partition keys and then the sort keys.
    Partitions(Batch rows, List<FlatVector> keys, List<Ordering> orderBy, Scratch scratch) {
        this.rows = rows;
        this.orderBy = orderBy;
        this.scratch = scratch;
        boolean[] differs = new boolean[rows.size()];
        differs[0] = true;
        int partitionKeys = keys.size() - orderBy.size();
        starts = runStarts(keys.subList(0, partitionKeys), differs);
        peerStarts = runStarts(keys.subList(partitionKeys, keys.size()), differs);
    }

    /// Adds to `differs` the rows in which one of `keys` changes.
    private int[] runStarts(List<FlatVector> keys, boolean[] differs) {
        for (FlatVector key : keys) {
            if (key instanceof LongVector(long[] values, long[] nulls, int size)) {
                if (nulls != null) {
                    values = Arrays.copyOf(values, size);
                    Bitmaps.fillAt(nulls, values, size, 0);
                    for (int row = 1; row < size; row++) {
                        differs[row] |= Bitmaps.get(nulls, row) != Bitmaps.get(nulls, row - 1);
                    }
                }
                for (int row = 1; row < differs.length; row++) {
                    differs[row] |= values[row] != values[row - 1];
                }
            } else {
                List<FlatVector> one = List.of(key);
                for (int row = 1; row < differs.length; row++) {
                    differs[row] = differs[row] || !KeyEquality.rowsEqual(one, row, one, row - 1);
                }
            }
        }
        int[] found = scratch.ints(differs.length + 1);
        int count = 0;
        for (int row = 0; row < differs.length; row++) {
            found[count] = row;
            count += differs[row] ? 1 : 0;
        }
        found[count] = differs.length;
        return Arrays.copyOf(found, count + 1);
    }

    int size() {
        return rows.size();
    }

    int count() {
        return starts.length - 1;
    }

    Vector evaluate(Expression expression) {
        return evaluate(expression, Selection.all(size()));
    }

    Vector evaluate(Expression expression, Selection selected) {
        return Evaluator.of(expression, 0).evaluate(rows, selected, scratch);
    }

    /// For each row, the first row of its frame, or with `upper` the row after the last. Neither ever moves back.
    /// A frame whose end is not after its start is empty.
    int[] positions(Bound bound, boolean upper) {
        int[] positions = scratch.ints(size());
        int shift = upper ? 1 : 0;
        switch (bound) {
            case Bound.Unbounded _ -> fillRuns(starts, shift, positions);
            case Bound.Peers _ -> fillRuns(peerStarts, shift, positions);
            case Bound.Rows(long offset) -> {
                for (int partition = 0; partition < count(); partition++) {
                    int start = starts[partition];
                    int end = starts[partition + 1];
                    for (int row = start; row < end; row++) {
                        positions[row] = Math.clamp(row + offset + shift, start, end);
                    }
                }
            }
            case Bound.Value value -> search(value, shift, positions);
        }
        return positions;
    }

    private static void fillRuns(int[] runStarts, int shift, int[] positions) {
        for (int run = 0; run + 1 < runStarts.length; run++) {
            Arrays.fill(positions, runStarts[run], runStarts[run + 1], runStarts[run + shift]);
        }
    }

    /// Compares the bound's keys with its limits.
    static KeyOrder orderOf(Bound.Value bound, List<Ordering> orderBy) {
        Ordering direction = orderBy.getFirst();
        return new KeyOrder(
                List.of(new Ordering(0, direction.ascending(), direction.nullsFirst())),
                List.of(bound.key().type()));
    }

    private void search(Bound.Value bound, int shift, int[] positions) {
        KeyOrder order = orderOf(bound, orderBy);
        List<FlatVector> keys = order.normalize(List.of(evaluate(bound.key())), scratch);
        List<FlatVector> limits = order.normalize(List.of(evaluate(bound.limit())), scratch);
        for (int partition = 0; partition < count(); partition++) {
            int end = starts[partition + 1];
            for (int row = starts[partition], at = row; row < end; row++) {
                while (at < end && order.compare(keys, at, limits, row, 0) < shift) {
                    at++;
                }
                positions[row] = at;
            }
        }
    }
}
