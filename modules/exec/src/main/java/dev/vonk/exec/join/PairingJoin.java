package dev.vonk.exec.join;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Spans;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import org.jspecify.annotations.Nullable;

/// The joins that visit every matching pair, in the order of the probe rows: inner and outer joins, and the semi, anti
/// and mark joins whose left side is the table, which only note the rows that matched.
final class PairingJoin extends JoinOperator {
    /// The first row of the probe batch that nothing has been emitted for.
    private int nextProbeRow;

    PairingJoin(
            HashJoin plan,
            JoinTable table,
            boolean ownsTable,
            @Nullable Passes passes,
            TaskContext context,
            Operator next) {
        super(plan, table, ownsTable, passes, context, next);
    }

    @Override
    void probe(Batch probe, int[] slots) {
        nextProbeRow = 0;
        // The join's own filter has usually dropped the others.
        Selection found = KeyIndex.allPresent(slots, probe.size())
                ? Selection.all(probe.size())
                : KeyIndex.present(slots, probe.size(), scratch);
        SlotRows slotRows = table.slotRows();
        if (slotRows.starts() == null) {
            int[] foundSlots =
                    found.isAll(probe.size()) ? slots : Gather.ints(slots, found.rows(), found.count(), scratch);
            int[] buildRows =
                    slotRows.areSlots() ? foundSlots : Gather.ints(slotRows.rows(), foundSlots, found.count(), scratch);
            visit(probe, new Pairs(found.rows(), buildRows, found.count()), true);
        } else if (!plan.kind().outputsRight() && !hasResidual()) {
            markSlots(found, slots);
        } else {
            visitInChunks(probe, found, slots);
        }
    }

    /// All rows of a slot match together, so a slot needs marking only once.
    private void markSlots(Selection found, int[] slots) {
        SlotRows slotRows = table.slotRows();
        boolean[] matched = table.matched();
        for (int i = 0; i < found.count(); i++) {
            int slot = slots[found.rows()[i]];
            for (int at = slotRows.start(slot); at < slotRows.end(slot) && !matched[slotRows.rows()[at]]; at++) {
                matched[slotRows.rows()[at]] = true;
            }
        }
    }

    private void visitInChunks(Batch probe, Selection found, int[] slots) {
        SlotRows slotRows = table.slotRows();
        int[] entries = slotRows.rows();
        Candidates candidates = candidates(probe, found, slots);
        int[] starts = candidates.starts();
        int[] ends = candidates.ends();
        int next = 0;
        do {
            context.checkCancelled();
            long mark = scratch.mark();
            Spans pairs = new Spans(context.batchSize(), scratch);
            while (next < found.count() && !pairs.isFull()) {
                int row = found.rows()[next];
                starts[row] += pairs.add(row, starts[row], ends[row] - starts[row]);
                next += starts[row] == ends[row] ? 1 : 0;
            }
            int[] buildRows = Gather.ints(entries, pairs.positions(), pairs.size(), scratch);
            visit(probe, new Pairs(pairs.rows(), buildRows, pairs.size()), next == found.count());
            scratch.release(mark);
        } while (next < found.count() && wantsMore());
    }

    private void visit(Batch probe, Pairs candidates, boolean isLast) {
        Pairs pairs = accepted(probe, candidates);
        if (plan.emitsBuildRowsLast()) {
            boolean[] matched = table.matched();
            for (int i = 0; i < pairs.count(); i++) {
                // Looking first keeps a cache line that is already marked from moving between cores.
                if (!matched[pairs.buildRows()[i]]) {
                    matched[pairs.buildRows()[i]] = true;
                }
            }
        }
        if (plan.kind().outputsRight()) {
            Pairs padded = plan.keepsUnmatchedProbeRows() ? withUnmatched(pairs, isLast ? probe.size() : 0) : pairs;
            emit(output(probe, padded, table.slotRows().starts() == null && padded.count() == probe.size(), null));
        }
    }

    /// Pairs each probe row that was passed over, and those below `end`, with the table's row of nulls.
    private Pairs withUnmatched(Pairs pairs, int end) {
        int lastRow = pairs.count() == 0 ? 0 : pairs.probeRows()[pairs.count() - 1];
        int most = pairs.count() + Math.max(0, Math.max(end, lastRow) - nextProbeRow);
        int[] probeRows = scratch.ints(most);
        int[] buildRows = scratch.ints(most);
        int count = 0;
        for (int i = 0; i <= pairs.count(); i++) {
            int row = i < pairs.count() ? pairs.probeRows()[i] : end;
            for (; nextProbeRow < row; nextProbeRow++) {
                if (passes == null || passes.neverMatches(nextProbeRow)) {
                    probeRows[count] = nextProbeRow;
                    buildRows[count++] = table.size();
                }
            }
            if (i < pairs.count()) {
                boolean matchedBefore = passes == null ? row < nextProbeRow : passes.noteMatch(row);
                if (matchedBefore && plan.kind() == JoinKind.SINGLE) {
                    throw new VonkException(
                            VonkException.Kind.EXECUTION,
                            "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                            "A subquery that is used as a value returned more than one row.");
                }
                nextProbeRow = row + 1;
                probeRows[count] = row;
                buildRows[count++] = pairs.buildRows()[i];
            }
        }
        return new Pairs(probeRows, buildRows, count);
    }
}
