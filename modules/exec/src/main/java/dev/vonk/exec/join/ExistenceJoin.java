package dev.vonk.exec.join;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.NullAware;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The semi, anti and mark joins whose left side probes. Each row gets a mark (true, false, or for IN also null), and
/// stops looking at its first match.
final class ExistenceJoin extends JoinOperator {
    private final @Nullable PairExpression comparison;

    ExistenceJoin(
            HashJoin plan,
            JoinTable table,
            boolean ownsTable,
            @Nullable Passes passes,
            TaskContext context,
            Operator next) {
        super(plan, table, ownsTable, passes, context, next);
        comparison = plan.nullAware() instanceof NullAware.OnPairs(var expression)
                ? new PairExpression(expression, context.partition())
                : null;
    }

    @Override
    void probe(Batch probe, int[] slots) {
        int size = probe.size();
        long[] marks = scratch.longs(size);
        long[] unknown = plan.nullAware() == null ? null : scratch.bitmap(size);
        if (hasResidual() || comparison != null) {
            Arrays.fill(marks, 0, size, 0);
            testPairs(probe, slots, marks, unknown);
        } else {
            for (int i = 0; i < size; i++) {
                marks[i] = ~(long) slots[i] >>> 63;
            }
        }
        if (passes != null && !passes.combine(marks, unknown, size)) {
            return;
        }
        if (unknown != null) {
            settleUnknown(probe, marks, unknown);
        }
        Selection kept = plan.kind() == JoinKind.MARK ? Selection.all(size) : keptRows(marks, unknown, size);
        Pairs rows = new Pairs(kept.rows(), kept.rows(), kept.count());
        emit(output(probe, rows, kept.isAll(size), new LongVector(marks, unknown, size)));
    }

    /// Works in rounds, each of which tries the next few candidates of every row that has no match yet.
    private void testPairs(Batch probe, int[] slots, long[] marks, long @Nullable [] unknown) {
        SlotRows slotRows = table.slotRows();
        Selection found = KeyIndex.present(slots, probe.size(), scratch);
        int[] open = found.rows();
        Candidates candidates = candidates(probe, found, slots);
        int[] cursors = candidates.starts();
        int[] ends = candidates.ends();
        for (int openCount = found.count(); openCount > 0; ) {
            context.checkCancelled();
            long mark = scratch.mark();
            int quota = Math.max(1, context.batchSize() / openCount);
            int[] probeRows = scratch.ints(openCount * quota);
            int[] buildRows = scratch.ints(openCount * quota);
            int count = 0;
            for (int i = 0; i < openCount; i++) {
                int row = open[i];
                int end = cursors[row] + Math.min(quota, ends[row] - cursors[row]);
                for (; cursors[row] < end; cursors[row]++) {
                    probeRows[count] = row;
                    buildRows[count++] = slotRows.rows()[cursors[row]];
                }
            }
            note(probe, accepted(probe, new Pairs(probeRows, buildRows, count)), marks, unknown);
            scratch.release(mark);
            int stillOpen = 0;
            for (int i = 0; i < openCount; i++) {
                int row = open[i];
                open[stillOpen] = row;
                stillOpen += marks[row] == 0 && cursors[row] < ends[row] ? 1 : 0;
            }
            openCount = stillOpen;
        }
    }

    private void note(Batch probe, Pairs pairs, long[] marks, long @Nullable [] unknown) {
        if (comparison == null || unknown == null || pairs.count() == 0) {
            for (int i = 0; i < pairs.count(); i++) {
                marks[pairs.probeRows()[i]] = 1;
            }
            return;
        }
        LongVector results = (LongVector) comparison
                .evaluator
                .evaluate(inputOf(comparison, probe, pairs), Selection.all(pairs.count()), scratch)
                .flatten(scratch);
        for (int i = 0; i < pairs.count(); i++) {
            if (results.isNull(i)) {
                Bitmaps.set(unknown, pairs.probeRows()[i]);
            } else {
                marks[pairs.probeRows()[i]] |= results.values()[i];
            }
        }
    }

    /// A row with no match is unknown if a null on either side might have been one. A match overrules any null.
    private void settleUnknown(Batch probe, long[] marks, long[] unknown) {
        Vector key = comparison == null && (table.size() > 0 || passes != null)
                ? probe.column(plan.keys().getFirst().probe()).flatten(scratch)
                : null;
        boolean buildHasNullKey = passes == null ? table.hasNullKey() : passes.buildHasNullKey;
        for (int i = 0; i < probe.size(); i++) {
            if (marks[i] != 0) {
                unknown[i >>> 6] &= ~(1L << i);
            } else if (key != null && (buildHasNullKey || key.isNull(i))) {
                Bitmaps.set(unknown, i);
            }
        }
    }

    private Selection keptRows(long[] marks, long @Nullable [] unknown, int size) {
        int flip = plan.kind() == JoinKind.ANTI ? 1 : 0;
        int[] rows = scratch.ints(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += unknown != null && Bitmaps.get(unknown, i) ? 0 : (int) marks[i] ^ flip;
        }
        return new Selection(rows, count);
    }
}
