package dev.vonk.engine.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/// Random values, conditions, aggregates and window functions that hold no subquery and cannot fail.
final class RandomExpressions {
    private final Dice dice;

    RandomExpressions(Dice dice) {
        this.dice = dice;
    }

    static List<Term> ofKind(Kind kind, List<Term> columns) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }

    /// A literal, if there is no such column.
    String column(Kind kind, List<Term> columns) {
        List<Term> suitable = ofKind(kind, columns);
        return suitable.isEmpty() ? kind.literal(dice) : dice.pick(suitable).sql();
    }

    /// The kind of one of the columns, of which there is always an integer one.
    Kind kindIn(List<Term> columns) {
        Kind kind = Kind.any(dice);
        return ofKind(kind, columns).isEmpty() ? Kind.INTEGER : kind;
    }

    String value(Kind kind, List<Term> columns) {
        String column = column(kind, columns);
        return switch (dice.below(16)) {
            case 0 -> "coalesce(" + column + ", " + operand(kind, columns) + ")";
            case 1 ->
                "CASE WHEN " + comparison(columns) + " THEN " + column
                        + (dice.oneIn(3) ? "" : " ELSE " + operand(kind, columns)) + " END";
            case 2 -> dice.pick("nullif(", "least(", "greatest(") + column + ", " + operand(kind, columns) + ")";
            case 3, 4, 5 -> computed(kind, column, columns);
            default -> column;
        };
    }

    private String computed(Kind kind, String column, List<Term> columns) {
        return switch (kind) {
            case INTEGER ->
                switch (dice.below(8)) {
                    case 0 -> "length(" + column(Kind.TEXT, columns) + ")";
                    case 1 -> dice.pick("year(", "day(") + column(Kind.DATE, columns) + ")";
                    case 2 -> dice.pick("abs(" + column + ")", "CAST(" + column + " AS BIGINT)", "(- " + column + ")");
                    case 3, 4 -> "(" + column + dice.pick(" % 2", " % 3", " * 2") + ")";
                    default -> "(" + column + dice.pick(" + ", " - ") + operand(kind, columns) + ")";
                };
            case DECIMAL, DOUBLE ->
                "(" + column + dice.pick(" * 2", " + " + operand(kind, columns), " - " + operand(Kind.INTEGER, columns))
                        + ")";
            case TEXT ->
                dice.pick(
                        "upper(" + column + ")",
                        "substr(" + column + ", 1, 1)",
                        "(" + column + " || " + operand(kind, columns) + ")");
            case DATE -> "(" + column + dice.pick(" + 1)", " - 1)");
        };
    }

    private String operand(Kind kind, List<Term> columns) {
        return dice.oneIn(2) ? kind.literal(dice) : column(kind, columns);
    }

    String condition(List<Term> columns) {
        return switch (dice.below(12)) {
            case 0, 1 -> "(" + condition(columns) + " OR " + comparison(columns) + ")";
            case 2 -> "(NOT (" + comparison(columns) + dice.pick(" AND ", " OR ") + condition(columns) + "))";
            case 3 -> {
                String common = dice.oneIn(2) ? comparison(columns) + " AND " : "";
                yield Stream.generate(() -> "(" + common + comparison(columns) + " AND " + comparison(columns) + ")")
                        .limit(2 + dice.below(2))
                        .collect(joining(" OR ", "(", ")"));
            }
            default -> comparison(columns);
        };
    }

    String comparison(List<Term> columns) {
        Kind kind = kindIn(columns);
        Kind other =
                kind.isNumber() && dice.oneIn(8) ? dice.pick(List.of(Kind.INTEGER, Kind.DECIMAL, Kind.DOUBLE)) : kind;
        String value = "(" + value(kind, columns);
        return switch (dice.below(12)) {
            case 0 -> value + dice.pick(" IS NULL)", " IS NOT NULL)", " IS NOT NULL)");
            case 1, 2 ->
                value + not() + " IN (" + other.literal(dice) + ", " + other.literal(dice) + ", "
                        + (dice.oneIn(8) ? "NULL" : operand(kind, columns)) + "))";
            case 3 -> value + not() + " BETWEEN " + operand(kind, columns) + " AND " + operand(other, columns) + ")";
            case 4 ->
                "(" + column(Kind.TEXT, columns) + not() + " LIKE "
                        + dice.pick("'a%'", "'%b'", "'%a%'", "'_'", "'%'", "'a%t'") + ")";
            default -> value + comparator() + operand(other, columns) + ")";
        };
    }

    String comparator() {
        return dice.pick(
                " = ",
                " <> ",
                " <> ",
                " < ",
                " <= ",
                " > ",
                " >= ",
                " >= ",
                " IS DISTINCT FROM ",
                " IS NOT DISTINCT FROM ");
    }

    String not() {
        return dice.oneIn(3) ? " NOT" : "";
    }

    /// Ties a row of one side to rows of the other: by equal keys, or sometimes by a range.
    String link(List<Term> left, List<Term> right) {
        Kind wanted = kindIn(left);
        Kind kind = ofKind(wanted, right).isEmpty() ? Kind.INTEGER : wanted;
        String one = dice.oneIn(8) ? value(kind, left) : column(kind, left);
        String other = column(kind, right);
        return "(" + one
                + switch (dice.below(14)) {
                    case 0 -> " IS NOT DISTINCT FROM " + other;
                    case 1 -> comparator() + other;
                    case 2 ->
                        " BETWEEN " + other + " AND "
                                + (kind == Kind.TEXT || dice.oneIn(2) ? column(kind, right) : other + " + 1");
                    case 3 ->
                        dice.pick(" > ", " >= ") + other + " AND " + one + dice.pick(" < ", " <= ")
                                + column(kind, right);
                    default -> " = " + other;
                }
                + ")";
    }

    /// With a `window` it is a window function, and otherwise an aggregate.
    String aggregate(Kind kind, List<Term> columns, String window) {
        String distinct = window.isEmpty() && dice.oneIn(5) ? "DISTINCT " : "";
        String rest =
                ")" + (window.isEmpty() && dice.oneIn(8) ? " FILTER (WHERE " + comparison(columns) + ")" : window);
        int choice = dice.below(10);
        if (kind == Kind.INTEGER && choice < 4) {
            return switch (choice) {
                case 0, 1 -> "count(*" + rest;
                case 2 -> "count(" + distinct + value(kindIn(columns), columns) + rest;
                default -> "CAST(floor(avg(" + distinct + value(kind, columns) + rest + " * 4) AS INT)";
            };
        }
        String argument = value(kind, columns);
        return kind.isNumber() && choice < 8
                ? "CAST(sum(" + distinct + argument + rest + " AS "
                        + (kind == Kind.INTEGER ? "BIGINT" : kind == Kind.DOUBLE ? "DOUBLE" : "DECIMAL(20, 2)") + ")"
                : dice.pick("min(", "max(") + argument + rest;
    }

    String partitionBy(List<Term> columns) {
        return dice.oneIn(4)
                ? ""
                : "PARTITION BY " + dice.pick(columns).sql()
                        + (dice.oneIn(5) ? ", " + dice.pick(columns).sql() : "");
    }

    /// A window function that gives rows that tie the same value.
    String windowOverPeers(Kind kind, List<Term> columns) {
        String start = " OVER (" + partitionBy(columns);
        String order = " ORDER BY " + sortKey(column(Kind.INTEGER, columns));
        return switch (dice.below(4)) {
            case 0 -> aggregate(kind, columns, start + order + frame(" RANGE") + ")");
            case 1 -> aggregate(kind, columns, start + order + ")");
            default ->
                kind == Kind.INTEGER && dice.oneIn(2)
                        ? dice.pick("rank()", "dense_rank()") + start + order + ")"
                        : aggregate(kind, columns, start + ")");
        };
    }

    /// A window function that tells rows apart, over an order in which only equal rows tie.
    String windowOverRows(Kind kind, List<Term> columns) {
        String start = " OVER (" + partitionBy(columns)
                + totalOrder(columns.stream().map(Term::sql).toList());
        String column = column(kind, columns);
        return switch (dice.below(kind == Kind.INTEGER ? 4 : 3)) {
            case 0 -> dice.pick("lag(", "lead(") + column + ", " + (1 + dice.below(2)) + ")" + start + ")";
            case 1 -> dice.pick("first_value(", "last_value(") + column + ")" + start + frame(" ROWS") + ")";
            case 2 -> aggregate(kind, columns, start + frame(" ROWS") + ")");
            default -> dice.pick("row_number()", "ntile(3)") + start + ")";
        };
    }

    private String frame(String unit) {
        return unit + " BETWEEN " + dice.pick("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW") + " AND "
                + dice.pick("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING");
    }

    String totalOrder(List<String> columns) {
        int first = dice.below(columns.size());
        return Stream.concat(columns.stream().skip(first), columns.stream().limit(first))
                .map(this::sortKey)
                .collect(joining(", ", " ORDER BY ", ""));
    }

    String sortKey(String value) {
        return value + dice.pick("", " DESC") + dice.pick(" NULLS FIRST", " NULLS LAST");
    }
}
