package dev.vonk.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads the arguments of the API's methods as Spark's overloads do.
final class Arguments {
    /// The functions whose first argument is text, and not the name of a column.
    private static final Set<String> TEXT_FIRST = Set.of(
            "concat_ws",
            "format_string",
            "date_trunc",
            "locate",
            "timestampadd",
            "timestampdiff",
            "schema_of_json",
            "schema_of_csv",
            "schema_of_xml");

    private Arguments() {}

    /// Where the first argument is a string, all strings name columns, as in `corr("a", "b")`. Otherwise they are
    /// values.
    static Column call(String function, @Nullable Object... arguments) {
        List<@Nullable Object> flat = new ArrayList<>();
        for (Object argument : arguments) {
            flat.addAll(argument instanceof Column[] columns ? List.of(columns) : Collections.singletonList(argument));
        }
        boolean namesColumns = !flat.isEmpty() && flat.getFirst() instanceof String && !TEXT_FIRST.contains(function);
        List<Expr> expressions = new ArrayList<>();
        for (Object argument : flat) {
            expressions.add(
                    namesColumns && argument instanceof String name
                            ? functions.col(name).expr()
                            : value(argument));
        }
        return new Column(new Expr.Call(function, expressions, false, null, null));
    }

    /// A column's expression, or a literal. A schema and a map of options are passed as `from_json` and its kin
    /// take them.
    static Expr value(@Nullable Object value) {
        return switch (value) {
            case Column column -> column.expr();
            case DataType schema -> JavaValues.literal(TypeJson.print(schema));
            case Map<?, ?> options -> {
                MapType type = new MapType(StringType.STRING, StringType.STRING, true);
                yield new Expr.Literal(type, JavaValues.fromJava(type, options));
            }
            case null, default -> JavaValues.literal(value);
        };
    }

    static List<Expr> of(Column... columns) {
        return Stream.of(columns).map(Column::expr).toList();
    }

    static Column[] named(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest))
                .map(functions::col)
                .toArray(Column[]::new);
    }

    static List<Expr.SortKey> sortKeys(Column... columns) {
        return Stream.of(columns).map(Column::sortKey).toList();
    }

    static Column[] parsed(String... expressions) {
        return Stream.of(expressions)
                .map(text -> new Column(SqlParser.expression(text)))
                .toArray(Column[]::new);
    }
}
