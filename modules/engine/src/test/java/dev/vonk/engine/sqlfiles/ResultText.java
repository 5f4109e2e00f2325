package dev.vonk.engine.sqlfiles;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Result;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Writes a result as the SQL test files do. `scripts/record_sql_results.py` does the same for Spark's results.
final class ResultText {
    private ResultText() {}

    static List<String> lines(Result result, Mode mode) {
        List<Field> fields = result.schema().fields();
        List<String> lines = new ArrayList<>();
        lines.add(SqlCase.HEADER
                + String.join(
                        " | ",
                        fields.stream()
                                .map(field -> field.name() + ": " + typeName(field.type()))
                                .toList()));
        for (Batch batch = result.next(); batch != null; batch = result.next()) {
            for (int row = 0; row < batch.size(); row++) {
                List<String> cells = new ArrayList<>();
                for (int column = 0; column < fields.size(); column++) {
                    DataType type = fields.get(column).type();
                    cells.add(cell(type, Values.get(type, batch.column(column), row), mode));
                }
                lines.add(SqlCase.ORDERED_ROW + String.join(" | ", cells));
            }
        }
        return lines;
    }

    private static String typeName(DataType type) {
        return type.sql()
                .replace(" NOT NULL", "")
                .replace(": ", ":")
                .replace(", ", ",")
                .toLowerCase(Locale.ROOT);
    }

    private static String cell(DataType type, Object value, Mode mode) {
        if (value == null) {
            return "NULL";
        }
        if (type == SimpleType.BINARY) {
            return "X'" + HexFormat.of().withUpperCase().formatHex(((Bytes) value).array()) + "'";
        }
        String text = Objects.toString(
                        Evaluator.constant(
                                Functions.cast(new Expression.Literal(type, value), StringType.STRING, mode)),
                        "NULL")
                .replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
        return type instanceof StringType ? "'" + text + "'" : text;
    }
}
