package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.kernel.Merge;
import dev.vonk.functions.kernel.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// CASE and COALESCE, whose operands see only the rows that reach them.
final class Conditionals {
    private Conditionals() {}

    /// The value of an operand that is a constant of one word.
    private static @Nullable FlatVector number(DataType type, Evaluator operand) {
        return type.layout() == Layout.LONG && operand instanceof Compiler.Constant(FlatVector value) ? value : null;
    }

    /// @param operands conditions and results in turn, and then the ELSE
    record CaseEvaluator(DataType type, List<Evaluator> operands) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
            Merge merge = new Merge(type, rows.count());
            int[] positionOfRow = null;
            Selection open = rows;
            for (int i = 0; ; i += 2) {
                boolean isElse = i + 1 == operands.size();
                Selection taken = isElse ? open : operands.get(i).select(batch, open, scratch);
                Evaluator result = operands.get(isElse ? i : i + 1);
                if (taken.count() == rows.count()) {
                    return result.evaluate(batch, rows, scratch);
                } else if (taken.isEmpty()) {
                    continue;
                }
                int[] positions = taken.rows();
                if (!rows.isAll(batch.size())) {
                    positionOfRow = positionOfRow == null ? invert(rows, batch.size(), scratch) : positionOfRow;
                    positions = Gather.ints(positionOfRow, taken.rows(), taken.count(), scratch);
                }
                merge.add(result.evaluate(batch, taken, scratch), positions);
                if (taken.count() == open.count()) {
                    return merge.build(scratch);
                } else if (i + 3 == operands.size() && number(type, operands.getLast()) instanceof LongVector rest) {
                    return merge.buildOver(rest, scratch);
                }
                open = Vectors.without(open, taken, scratch);
            }
        }

        private static int[] invert(Selection rows, int size, Scratch scratch) {
            int[] positions = scratch.ints(size);
            for (int i = 0; i < rows.count(); i++) {
                positions[rows.rows()[i]] = i;
            }
            return positions;
        }
    }

    record CoalesceEvaluator(DataType type, List<Evaluator> values) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
            if (rows.isEmpty()) {
                return VectorBuilder.of(type, 0).build();
            }
            Merge merge = new Merge(type, rows.count());
            Selection open = Selection.all(rows.count());
            for (int i = 0; !open.isEmpty(); i++) {
                Vector value = values.get(i).evaluate(batch, rows.narrow(open, scratch), scratch);
                long[] nulls = i + 1 == values.size() ? null : Vectors.nulls(value, scratch);
                Selection present = Selection.notNull(nulls, open.count(), scratch);
                if (present.count() == rows.count()) {
                    return value;
                } else if (!present.isEmpty()) {
                    Selection settled = open.narrow(present, scratch);
                    merge.add(value.take(present, scratch), settled.rows());
                    if (i + 2 == values.size() && number(type, values.getLast()) instanceof LongVector rest) {
                        return merge.buildOver(rest, scratch);
                    }
                    open = Vectors.without(open, settled, scratch);
                }
            }
            return merge.build(scratch);
        }
    }
}
