package dev.vonk.delta.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.List;

/// Something that must be true of every row that is written.
///
/// @param test over the positions of the written columns
/// @param shown the positions of the columns whose values the error shows
public record RowCheck(Expression test, String condition, String message, List<Integer> shown) {
    void enforce(Evaluator evaluator, Batch batch, List<Field> columns, Scratch scratch) {
        long mark = scratch.mark();
        Selection passed = evaluator.select(batch, Selection.all(batch.size()), scratch);
        if (passed.count() < batch.size()) {
            int row = 0;
            while (row < passed.count() && passed.rows()[row] == row) {
                row++;
            }
            int failed = row;
            String values = shown.stream()
                    .map(i ->
                            columns.get(i).name() + " = " + text(columns.get(i).type(), batch.column(i), failed))
                    .collect(joining(", "));
            throw new VonkException(
                    condition.equals("DELTA_REPLACE_WHERE_MISMATCH")
                            ? VonkException.Kind.ANALYSIS
                            : VonkException.Kind.RUNTIME,
                    condition,
                    message + (shown.isEmpty() ? "" : ", and a row has " + values) + ".");
        }
        scratch.release(mark);
    }

    private static String text(DataType type, Vector column, int row) {
        Expression value = new Expression.Literal(type, Values.get(type, column, row));
        return String.valueOf(
                requireNonNullElse(Evaluator.constant(Functions.cast(value, StringType.STRING, Mode.NEUTRAL)), "NULL"));
    }
}
