package dev.vonk.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Expressions as EXPLAIN shows them. The text is for people, and is never parsed.
public final class ExpressionText {
    private ExpressionText() {}

    public static String of(Expression expression) {
        return switch (expression) {
            case Column column -> column.name() + "#" + column.id();
            case Input input -> "$" + input.position();
            case Literal literal -> literal(literal);
            case Call call -> call(call);
            case And and -> "(" + join(and.terms(), " AND ") + ")";
            case Or or -> "(" + join(or.terms(), " OR ") + ")";
            case Case(var branches, var otherwise) ->
                branches.stream()
                        .map(branch -> "WHEN " + of(branch.condition()) + " THEN " + of(branch.result()))
                        .collect(joining(" ", "CASE ", " ELSE " + of(otherwise) + " END"));
            case Coalesce coalesce -> "coalesce(" + of(coalesce.values()) + ")";
            case InList(var value, var items) -> "(" + of(value) + " IN (" + of(items) + "))";
            case Lambda(var parameters, var body) -> "(" + of(parameters) + ") -> " + of(body);
            case Subquery subquery ->
                switch (subquery.kind()) {
                    case SCALAR -> "scalar-subquery";
                    case EXISTS -> "EXISTS subquery";
                    case IN -> "((" + of(subquery.values()) + ") IN subquery)";
                };
        };
    }

    public static String of(List<? extends Expression> expressions) {
        return join(expressions, ", ");
    }

    public static String of(WindowCall call) {
        return switch (call) {
            case WindowCall.Ranking ranking -> ranking.kind().name().toLowerCase(Locale.ROOT) + "()";
            case WindowCall.Pick pick -> "nth_value(" + of(pick.value()) + ", " + pick.position() + ")";
            case WindowCall.Aggregated aggregated -> of(aggregated.call());
        };
    }

    public static String of(AggregateCall call) {
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "")
                + (call.arguments().isEmpty() ? "*" : of(call.arguments())) + ")"
                + (call.filter() == null ? "" : " FILTER " + of(call.filter()));
    }

    public static String of(SortKey key) {
        return of(key.value()) + direction(key.ascending(), key.nullsFirst());
    }

    static String direction(boolean ascending, boolean nullsFirst) {
        return (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(joining(", ", "[", "]"));
    }

    private static String join(List<? extends Expression> expressions, String separator) {
        return expressions.stream().map(ExpressionText::of).collect(joining(separator));
    }

    private static String call(Call call) {
        if (call.function().equals(Call.CAST)) {
            return "cast(" + of(call.argument(0)) + " AS " + call.type().sql() + ")";
        }
        if (call.arguments().size() == 2 && !Character.isLetter(call.function().charAt(0))) {
            return "(" + join(call.arguments(), " " + call.function() + " ") + ")";
        }
        return call.function() + "(" + of(call.arguments()) + ")";
    }

    private static String literal(Literal literal) {
        return switch (literal.value()) {
            case null -> "null";
            case Long days
            when literal.type() == SimpleType.DATE -> LocalDate.ofEpochDay(days).toString();
            case Long micros
            when literal.type() == SimpleType.TIMESTAMP -> instant(micros).toString();
            case Long micros
            when literal.type() == SimpleType.TIMESTAMP_NTZ ->
                LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC).toString();
            case Bytes bytes
            when literal.type() == SimpleType.BINARY -> "X'" + HexFormat.of().formatHex(bytes.array()) + "'";
            case Bytes text -> "'" + text + "'";
            case BigDecimal decimal -> decimal.toPlainString();
            case Object other -> other.toString();
        };
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
