package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.plan.expression.WindowCall.Pick;

final class Picks {
    private Picks() {}

    static Vector of(Pick call, Partitions partitions) {
        Scratch scratch = partitions.scratch;
        int size = partitions.size();
        FlatVector values = partitions.evaluate(call.value()).flatten(scratch);
        int[] starts = partitions.positions(call.frame().lower(), false);
        int[] ends = partitions.positions(call.frame().upper(), true);
        Selection candidates = Selection.notNull(call.skipsNulls() ? values.nulls() : null, size, scratch);
        if (!candidates.isAll(size)) {
            renumber(starts, size, candidates);
            renumber(ends, size, candidates);
        }
        // A row with nothing to pick takes its default, and the defaults are put after the values.
        int[] picked = scratch.ints(size);
        int[] lacking = scratch.ints(size);
        int lackingCount = 0;
        for (int row = 0; row < size; row++) {
            int at = position(call, starts[row], ends[row]);
            if (at >= 0) {
                picked[row] = candidates.rows()[at];
            } else {
                picked[row] = size + lackingCount;
                lacking[lackingCount++] = row;
            }
        }
        if (lackingCount == 0) {
            return values.take(picked, size, scratch);
        }
        VectorBuilder both = VectorBuilder.of(call.type(), size + lackingCount);
        both.append(values);
        both.append(partitions.evaluate(call.otherwise(), new Selection(lacking, lackingCount)));
        return both.build().take(picked, size, scratch);
    }

    /// The row to pick from the frame `start..end`, or -1 if that is too short.
    static int position(Pick call, int start, int end) {
        long at = call.position() > 0 ? start + call.position() - 1 : end + call.position();
        return at >= start && at < end ? (int) at : -1;
    }

    /// Turns positions among all rows into positions among `candidates`.
    private static void renumber(int[] positions, int size, Selection candidates) {
        int before = 0;
        for (int row = 0; row < size; row++) {
            while (before < candidates.count() && candidates.rows()[before] < positions[row]) {
                before++;
            }
            positions[row] = before;
        }
    }
}
