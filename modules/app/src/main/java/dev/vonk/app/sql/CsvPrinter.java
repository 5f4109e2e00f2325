package dev.vonk.app.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// CSV with a header, quoted as RFC 4180 says. A null is an empty field, and an empty string is `""`.
final class CsvPrinter extends LinePrinter {
    @Override
    Expr asText(Expr column, DataType type) {
        Expr.When present = new Expr.When(Expr.Call.of("isnotnull", column), Expr.Call.of("to_pretty_string", column));
        return new Expr.Case(null, List.of(present), null, null);
    }

    @Override
    void header(StructType schema, StringBuilder text) {
        fields(schema.names(), text);
        text.append('\n');
    }

    @Override
    void row(StructType schema, List<@Nullable Object> values, StringBuilder text) {
        fields(values, text);
    }

    private static void fields(List<? extends @Nullable Object> values, StringBuilder text) {
        String separator = "";
        for (Object value : values) {
            text.append(separator);
            separator = ",";
            if (value != null) {
                String field = value.toString();
                text.append(needsQuotes(field) ? '"' + field.replace("\"", "\"\"") + '"' : field);
            }
        }
    }

    private static boolean needsQuotes(String field) {
        return field.isEmpty()
                || field.indexOf(',') >= 0
                || field.indexOf('"') >= 0
                || field.indexOf('\n') >= 0
                || field.indexOf('\r') >= 0;
    }
}
