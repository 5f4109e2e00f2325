package dev.vonk.formats.jdbc;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.formats.jdbc.RemoteColumn.Likeness;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts filters into the database's SQL, as far as it is sure to keep every row that Spark keeps. The scan applies
/// them all again.
///
/// @param columns by the [Input]s' positions
record Conditions(List<RemoteColumn> columns) {
    /// Oracle takes no more in a list, and SQL Server only 2,100 in a statement.
    static final int MOST_VALUES = 1000;

    /// Between these days, infinite dates compare as what they are read as, and the calendars agree.
    private static final long FIRST_DAY = LocalDate.of(1900, 1, 2).toEpochDay();

    private static final long LAST_DAY = LocalDate.of(9999, 1, 1).toEpochDay();
    private static final String BYTE_ORDER = " COLLATE \"C\"";

    @Nullable
    Condition of(Expression filter) {
        return switch (filter) {
            case And(List<Expression> terms) -> {
                List<Condition> known = all(terms);
                yield known.isEmpty()
                        ? null
                        : known.size() < terms.size()
                                ? Condition.joined("AND", known).loosely()
                                : Condition.joined("AND", known);
            }
            case Or(List<Expression> terms) -> {
                List<Condition> known = all(terms);
                yield known.size() < terms.size() ? null : Condition.joined("OR", known);
            }
            case InList(Expression value, List<Expression> items) ->
                equality(value, " IN (?" + ", ?".repeat(Math.max(0, items.size() - 1)) + ")", items);
            case Input truth -> equality(truth, " = ?", List.of(Literal.TRUE));
            case Call call when call.code() == null && !call.arguments().isEmpty() -> call(call);
            default -> null;
        };
    }

    private List<Condition> all(List<Expression> terms) {
        List<Condition> known = new ArrayList<>();
        for (Expression term : terms) {
            Condition condition = of(term);
            if (condition != null) {
                known.add(condition);
            }
        }
        return known;
    }

    private @Nullable Condition call(Call call) {
        Expression first = call.argument(0);
        Expression last = call.arguments().getLast();
        boolean flipped = first instanceof Literal;
        Expression subject = flipped ? last : first;
        List<Expression> value = List.of(flipped ? first : last);
        return switch (call.function()) {
            case Call.NOT -> {
                Condition inner = of(first);
                yield inner == null || !inner.exact()
                        ? null
                        : new Condition("NOT (" + inner.sql() + ")", inner.values(), true);
            }
            case Call.IS_NULL, Call.IS_NOT_NULL -> {
                RemoteColumn column = column(first);
                yield column == null || column.likeness() == Likeness.NONE
                        ? null
                        : Condition.of(column.identifier()
                                + (call.function().equals(Call.IS_NULL) ? " IS NULL" : " IS NOT NULL"));
            }
            case Call.EQUAL -> equality(subject, " = ?", value);
            case Call.EQUAL_NULL_SAFE -> {
                // It is false where the other is null.
                Condition equal = equality(subject, " = ?", value);
                yield equal == null ? null : equal.loosely();
            }
            case Call.LESS, Call.LESS_OR_EQUAL, Call.GREATER, Call.GREATER_OR_EQUAL -> {
                String operator = call.function();
                String turned = (operator.startsWith("<") ? ">" : "<") + operator.substring(1);
                yield exactly(subject, " " + (flipped ? turned : operator) + " ?", value);
            }
            case "startswith", "endswith", "contains" -> like(call.function(), first, last);
            default -> null;
        };
    }

    private @Nullable Condition like(String function, Expression subject, Expression part) {
        if (!(part instanceof Literal(StringType type, Bytes text)) || !travels((Literal) part)) {
            return null;
        }
        String pattern = (function.equals("startswith") ? "" : "%")
                + text.toString().replaceAll("[!%_]", "!$0")
                + (function.equals("endswith") ? "" : "%");
        return exactly(subject, " LIKE ? ESCAPE '!'", List.of(new Literal(type, Bytes.of(pattern))));
    }

    /// The column's own collation comes first, since only that can use its index.
    private @Nullable Condition equality(Expression subject, String test, List<Expression> values) {
        RemoteColumn column = column(subject);
        Condition exact = exactly(subject, test, values);
        if (column == null
                || (column.likeness() != Likeness.LOOSE_EQUALITY && column.likeness() != Likeness.UNDER_C_COLLATION)) {
            return exact;
        }
        Condition own = bound(column.identifier() + test, values);
        return own == null ? null : exact == null ? own.loosely() : Condition.joined("AND", List.of(own, exact));
    }

    private @Nullable Condition exactly(Expression subject, String test, List<Expression> values) {
        RemoteColumn column = column(subject);
        return column == null
                ? null
                : switch (column.likeness()) {
                    case EXACT -> bound(column.identifier() + test, values);
                    case UNDER_C_COLLATION -> bound(column.identifier() + BYTE_ORDER + test, values);
                    default -> null;
                };
    }

    private static @Nullable Condition bound(String sql, List<Expression> values) {
        return !values.isEmpty()
                        && values.stream().allMatch(value -> value instanceof Literal literal && travels(literal))
                ? Condition.of(sql, values.toArray(Literal[]::new))
                : null;
    }

    /// Whether the value reaches the database as it is.
    private static boolean travels(Literal literal) {
        return switch (literal.value()) {
            case null -> false;
            case Bytes text ->
                literal.type().equals(StringType.STRING)
                        && Bytes.of(text.toString()).equals(text)
                        && text.toString().indexOf(0) < 0;
            case Long count
            when !literal.type().isIntegral() -> {
                long day = literal.type() == SimpleType.DATE ? count : count / 86_400_000_000L;
                yield day >= FIRST_DAY && day <= LAST_DAY;
            }
            default -> true;
        };
    }

    /// A cast to a wider integer changes no comparison.
    private @Nullable RemoteColumn column(Expression value) {
        if (value instanceof Call cast
                && cast.function().equals(Call.CAST)
                && cast.type() instanceof SimpleType to
                && cast.argument(0).type() instanceof SimpleType from
                && to.isIntegral()
                && from.isIntegral()
                && from.compareTo(to) <= 0) {
            return column(cast.argument(0));
        }
        return value instanceof Input input ? columns.get(input.position()) : null;
    }
}
