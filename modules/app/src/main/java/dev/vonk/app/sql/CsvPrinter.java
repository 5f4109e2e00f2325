package dev.vonk.app.sql;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// CSV with a header, quoted as RFC 4180 says. A null is an empty field, and an empty string is `""`.
final class CsvPrinter extends LinePrinter {
    @Override
    DataType textType(DataType type) {
        return type == SimpleType.BINARY ? type : StringType.STRING;
    }

    @Override
    void header(StructType schema, StringBuilder text) {
        for (int i = 0; i < schema.fields().size(); i++) {
            field(schema.fields().get(i).name(), text.append(i == 0 ? "" : ","));
        }
        text.append('\n');
    }

    @Override
    void row(StructType schema, List<@Nullable Object> values, StringBuilder text) {
        for (int i = 0; i < values.size(); i++) {
            text.append(i == 0 ? "" : ",");
            if (values.get(i) instanceof Bytes value) {
                field(text(schema.fields().get(i).type(), value), text);
            }
        }
    }

    private static void field(String field, StringBuilder text) {
        text.append(needsQuotes(field) ? '"' + field.replace("\"", "\"\"") + '"' : field);
    }

    private static boolean needsQuotes(String field) {
        return field.isEmpty()
                || field.indexOf(',') >= 0
                || field.indexOf('"') >= 0
                || field.indexOf('\n') >= 0
                || field.indexOf('\r') >= 0;
    }
}
