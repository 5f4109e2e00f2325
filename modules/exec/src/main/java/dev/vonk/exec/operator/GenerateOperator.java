package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.physical.PhysicalPlan.Generate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns the structs in each row's list into rows. However long a list is, no batch comes out larger than usual.
public final class GenerateOperator extends Transform {
    /// A list may be computed, as by `sequence`, so only so many rows are taken at once as make about this many.
    private static final int ELEMENTS_AT_ONCE = 1 << 18;

    private static final int FIRST_ROWS_AT_ONCE = 8;

    private final Generate plan;
    private final Evaluator listOfRow;
    private int rowsAtOnce = FIRST_ROWS_AT_ONCE;

    /// Where the next output row comes from: a row of the input, and a position in its list.
    private int row;

    private int position;

    public GenerateOperator(Generate plan, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        listOfRow = Evaluator.of(plan.rows(), context.partition());
    }

    @Override
    public void push(Batch batch) {
        for (int from = 0; from < batch.size() && wantsMore(); ) {
            long mark = scratch.mark();
            Batch part = batch.slice(from, Math.min(rowsAtOnce, batch.size() - from), scratch);
            long made = expand(part);
            rowsAtOnce = Math.clamp(
                    (long) part.size() * ELEMENTS_AT_ONCE / (made + 1), 1, Math.min(8 * rowsAtOnce, ELEMENTS_AT_ONCE));
            from += part.size();
            scratch.release(mark);
        }
    }

    private long expand(Batch input) {
        ListVector lists = (ListVector)
                listOfRow.evaluate(input, Selection.all(input.size()), scratch).flatten(scratch);
        Batch kept = new Batch(plan.kept().stream().map(input::column).toList(), input.size());
        long made = 0;
        row = 0;
        position = 0;
        while (row < input.size() && wantsMore()) {
            context.checkCancelled();
            long mark = scratch.mark();
            Batch output = nextBatch(kept, lists);
            made += output.size();
            emit(output);
            scratch.release(mark);
        }
        return made;
    }

    private Batch nextBatch(Batch kept, ListVector lists) {
        Spans spans = new Spans(context.batchSize(), scratch);
        long[] padding = null;
        while (row < lists.size() && !spans.isFull()) {
            int length = lists.isNull(row) ? 0 : lists.lengths()[row];
            if (plan.outer() && length == 0) {
                padding = padding == null ? scratch.bitmap(context.batchSize()) : padding;
                Bitmaps.set(padding, spans.size());
                var _ = spans.add(row, 0, 1);
            }
            position += spans.add(row, lists.starts()[row] + position, length - position);
            if (position == length) {
                row++;
                position = 0;
            }
        }
        int[] parents = spans.rows();
        int[] sources = spans.positions();
        int count = spans.size();
        List<Vector> columns =
                new ArrayList<>(kept.take(parents, count, scratch).columns());
        if (plan.numbered()) {
            long[] positions = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                positions[i] = (long) sources[i] - lists.starts()[parents[i]];
            }
            columns.add(new LongVector(positions, padding, count));
        }
        addMembers(lists.elements(), sources, count, padding, columns);
        return new Batch(columns, count);
    }

    private void addMembers(
            Vector elements, int[] sources, int count, long @Nullable [] padding, List<Vector> columns) {
        if (elements.size() == 0) {
            while (columns.size() < plan.types().size()) {
                columns.add(ConstantVector.of(plan.types().get(columns.size()), null, count));
            }
            return;
        }
        StructVector structs =
                (StructVector) elements.take(sources, count, scratch).flatten(scratch);
        long[] nulls = Bitmaps.or(structs.nulls(), padding, count, scratch);
        for (Vector member : structs.fields()) {
            columns.add(Vectors.addNulls(member, nulls, scratch));
        }
    }
}
