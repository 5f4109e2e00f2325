package dev.vonk.engine.command;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.DefinedFunction;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/// DESCRIBE FUNCTION of a SQL function.
final class FunctionDescription {
    private FunctionDescription() {}

    static Relation of(DefinedFunction defined, boolean extended) {
        SqlFunction function = defined.function();
        DataType result = Objects.requireNonNull(function.result());
        Map<String, List<String>> facts = new LinkedHashMap<>();
        facts.put("Function:", List.of(defined.name().toString()));
        facts.put("Type:", List.of(function.returnsTable() ? "TABLE" : "SCALAR"));
        facts.put("Input:", function.parameters().isEmpty() ? List.of("()") : aligned(function.parameters(), extended));
        facts.put(
                "Returns:",
                function.returnsTable()
                        ? aligned(
                                ((StructType) result)
                                        .fields().stream()
                                                .map(field -> new SqlFunction.Parameter(
                                                        field.name(), field.type(), null, null))
                                                .toList(),
                                false)
                        : List.of(result.sql()));
        if (extended) {
            facts.put("Comment:", Stream.ofNullable(function.comment()).toList());
            facts.put(
                    "Data Access:",
                    List.of(Boolean.TRUE.equals(function.readsData()) ? "READS SQL DATA" : "CONTAINS SQL"));
            facts.put(
                    "Configs:",
                    new TreeMap<>(defined.settings())
                            .entrySet().stream()
                                    .map(each -> each.getKey() + "=" + each.getValue())
                                    .toList());
            facts.put("Body:", List.of(function.body()));
        }
        int width = widest(facts.keySet().stream());
        List<String> lines = new ArrayList<>();
        facts.forEach((title, values) -> {
            for (int i = 0; i < values.size(); i++) {
                lines.add(padded(i == 0 ? title : "", width) + values.get(i));
            }
        });
        return Answers.column("function_desc", lines.stream());
    }

    private static List<String> aligned(List<SqlFunction.Parameter> parameters, boolean extended) {
        int width = widest(parameters.stream().map(SqlFunction.Parameter::name));
        return parameters.stream()
                .map(each -> padded(each.name(), width)
                        + each.type().sql()
                        + (extended && each.defaultValue() != null ? " DEFAULT " + each.defaultValue() : "")
                        + (extended && each.comment() != null ? " " + Names.literal(each.comment()) : ""))
                .toList();
    }

    private static int widest(Stream<String> texts) {
        return texts.mapToInt(String::length).max().orElse(0);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length() + 1);
    }
}
