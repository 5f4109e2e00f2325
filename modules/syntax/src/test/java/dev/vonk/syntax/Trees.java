package dev.vonk.syntax;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.Origin;
import dev.vonk.data.type.DataType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Trees as short text: without origins, and without parts that are null, false or empty.
final class Trees {
    private Trees() {}

    static String text(Object node) {
        return switch (node) {
            case Expr.Name name -> String.join(".", name.parts());
            case Expr.Literal literal -> String.valueOf(literal.value());
            case Expr.Call call
            when !call.distinct() && call.filter() == null ->
                call.arguments().stream().map(Trees::text).collect(joining(", ", call.name() + "(", ")"));
            case DataType type -> type.sql();
            case List<?> list -> list.stream().map(Trees::text).collect(joining(", ", "[", "]"));
            case Record record -> record.getClass().getSimpleName() + "(" + String.join(", ", parts(record)) + ")";
            default -> node.toString();
        };
    }

    private static List<String> parts(Record record) {
        List<String> parts = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value;
            try {
                value = component.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.getName(), e);
            }
            if (value instanceof Boolean flag) {
                if (flag) {
                    parts.add(component.getName());
                }
            } else if (value != null
                    && !(value instanceof Origin)
                    && !value.equals(List.of())
                    && !value.equals(Map.of())) {
                parts.add(text(value));
            }
        }
        return parts;
    }
}
