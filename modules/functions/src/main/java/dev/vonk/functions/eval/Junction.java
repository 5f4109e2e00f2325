package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import java.util.Arrays;
import java.util.List;

/// AND or OR. Each term sees only the rows that the earlier ones left undecided.
record Junction(boolean isAnd, List<Evaluator> terms) implements Evaluator {
    @Override
    public Selection select(Batch batch, Selection rows, Scratch scratch) {
        Selection open = rows;
        for (int i = 0; i < terms.size() && !open.isEmpty(); i++) {
            Selection passed = terms.get(i).select(batch, open, scratch);
            open = isAnd ? passed : Vectors.without(open, passed, scratch);
        }
        return isAnd ? open : Vectors.without(rows, open, scratch);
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
