package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// AND or OR. Each term sees only the rows that the earlier ones left undecided, unless none can fail or is volatile.
record Junction(boolean isAnd, List<Evaluator> terms, boolean isHarmless) implements Evaluator {
    /// Setting the decided rows aside costs about as much as a term does on this share of them.
    private static final int ROWS_PER_DECIDED_ROW = 3;

    @Override
    public Selection select(Batch batch, Selection rows, Scratch scratch) {
        if (!isAnd) {
            return selectAny(batch, rows, scratch);
        }
        Selection open = rows;
        for (int i = 0; i < terms.size() && !open.isEmpty(); i++) {
            open = terms.get(i).select(batch, open, scratch);
        }
        return open;
    }

    private Selection selectAny(Batch batch, Selection rows, Scratch scratch) {
        long[] passed = scratch.bitmap(batch.size());
        Selection open = rows;
        int decided = 0;
        for (int i = 0; i < terms.size(); i++) {
            if (decided > (isHarmless ? open.count() / ROWS_PER_DECIDED_ROW : 0)) {
                open = open.withoutNulls(passed, scratch);
                decided = 0;
            }
            if (open.isEmpty()) {
                return rows;
            }
            Selection more = terms.get(i).select(batch, open, scratch);
            for (int k = 0; k < more.count(); k++) {
                Bitmaps.set(passed, more.rows()[k]);
            }
            decided += more.count();
        }
        return Selection.ofBits(passed, batch.size(), scratch);
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        int size = rows.count();
        long undecided = isAnd ? 1 : 0;
        long[] results = scratch.longs(size);
        Arrays.fill(results, 0, size, undecided);
        long[] nulls = null;
        Selection open = Selection.all(size);
        for (int t = 0; t < terms.size() && !open.isEmpty(); t++) {
            Vector value = terms.get(t).evaluate(batch, rows.narrow(open, scratch), scratch);
            LongVector term = (LongVector) value.flatten(scratch);
            long[] values = term.values();
            int[] positions = open.rows();
            int[] stillOpen = scratch.ints(open.count());
            int count = 0;
            nulls = nulls == null && term.nulls() != null ? scratch.bitmap(size) : nulls;
            for (int i = 0; i < open.count(); i++) {
                int position = positions[i];
                long isNull = term.isNull(i) ? 1 : 0;
                long decides = (values[i] ^ undecided) & ~isNull & 1;
                results[position] = undecided ^ decides;
                if (nulls != null) {
                    nulls[position >>> 6] = (nulls[position >>> 6] | isNull << position) & ~(decides << position);
                }
                stillOpen[count] = position;
                count += 1 - (int) decides;
            }
            open = new Selection(stillOpen, count);
        }
        return new LongVector(results, nulls, size);
    }
}
