package dev.vonk.sql;

import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Map;

/// The result of [Dataset#na]. Where no columns are named, all are meant.
public final class DataFrameNaFunctions {
    private final Dataset<?> input;

    DataFrameNaFunctions(Dataset<?> input) {
        this.input = input;
    }

    public Dataset<Row> drop() {
        return drop("any");
    }

    /// `how` is "any" or "all".
    public Dataset<Row> drop(String how, String... columns) {
        return switch (how) {
            case "any" -> drop(columns);
            case "all" -> apply(new FrameVerb.DropNulls(List.of(columns), 1));
            default -> throw new IllegalArgumentException("'" + how + "' is neither any nor all");
        };
    }

    public Dataset<Row> drop(String[] columns) {
        return apply(new FrameVerb.DropNulls(List.of(columns), null));
    }

    public Dataset<Row> fill(Object value, String... columns) {
        return apply(new FrameVerb.FillNulls(List.of(columns), List.of(JavaValues.literal(value))));
    }

    public Dataset<Row> fill(Map<String, ?> values) {
        return apply(new FrameVerb.FillNulls(
                List.copyOf(values.keySet()),
                values.values().stream().map(JavaValues::literal).toList()));
    }

    public <V> Dataset<Row> replace(String column, Map<V, V> replacements) {
        return apply(new FrameVerb.Replace(
                List.of(column),
                replacements.keySet().stream().map(JavaValues::literal).toList(),
                replacements.values().stream().map(JavaValues::literal).toList()));
    }

    private Dataset<Row> apply(FrameVerb verb) {
        return input.rows(new Relation.Verb(input.relation, verb));
    }
}
