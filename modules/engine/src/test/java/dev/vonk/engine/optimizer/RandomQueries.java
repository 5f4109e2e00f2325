package dev.vonk.engine.optimizer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes random queries over the tables `t0`, `t1` and `t2`, each with the small integer columns `a` and `b`. No
/// query can fail, and each has one right set of rows.
final class RandomQueries {
    static final int TABLES = 3;

    private final Random random;
    private int aliases;

    /// A FROM clause and its columns.
    private record From(String text, List<String> columns) {
        boolean uses(List<String> outer) {
            return outer.stream().anyMatch(text::contains);
        }
    }

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    /// A table's rows, with nulls and repeats.
    String rows() {
        return IntStream.range(0, 1 + random.nextInt(6))
                .mapToObj(_ -> "(" + cell() + ", " + cell() + ")")
                .collect(joining(", ", "SELECT * FROM VALUES ", " AS v(a, b)"));
    }

    String query() {
        return select(List.of(), 3);
    }

    /// A scalar, EXISTS or IN subquery, as a number, that may use `outer`.
    String subquery(List<String> outer) {
        return random.nextBoolean() ? scalar(outer, 2) : "CAST(" + test(outer, 2) + " AS INT)";
    }

    private String cell() {
        return random.nextInt(5) == 0 ? "CAST(NULL AS INT)" : String.valueOf(random.nextInt(4));
    }

    /// A query with the columns `a` and `b`.
    private String select(List<String> outer, int depth) {
        if (depth > 0 && random.nextInt(8) == 0) {
            return "(" + select(outer, depth - 1) + ") " + pick(List.of("UNION ALL", "UNION")) + " ("
                    + select(outer, depth - 1) + ")";
        }
        From from = from(outer, depth);
        List<String> all = plus(from.columns, outer);
        String rest = " FROM " + from.text + where(from.columns, all, depth);
        String key = pick(from.columns);
        return switch (random.nextInt(8)) {
            case 0 -> "SELECT " + key + " AS a, " + measure(from.columns) + " AS b" + rest + " GROUP BY " + key;
            case 2 ->
                "SELECT " + key + " AS a, rank() OVER (PARTITION BY " + key + " ORDER BY " + pick(from.columns)
                        + ") AS b" + rest;
            case 1 -> "SELECT " + measure(from.columns) + " AS a, " + measure(from.columns) + " AS b" + rest;
            default -> "SELECT " + key + " AS a, " + value(from.columns, all, depth) + " AS b" + rest;
        };
    }

    private String where(List<String> own, List<String> all, int depth) {
        List<String> conjuncts = new ArrayList<>();
        if (all.size() > own.size() && random.nextBoolean()) {
            conjuncts.add(pick(own) + " = " + pick(all.subList(own.size(), all.size())));
        }
        while (random.nextInt(5) < 2) {
            conjuncts.add(condition(own, all, depth));
        }
        return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
    }

    private From from(List<String> outer, int depth) {
        From left = relation(outer, depth);
        for (int joins = depth == 0 ? 0 : random.nextInt(depth + 1); joins > 0; joins--) {
            From right = relation(outer, depth - 1);
            String kind = joinKind(left.uses(outer), right.uses(outer));
            List<String> both = plus(left.columns, right.columns);
            String on = pick(left.columns)
                    + pick(List.of(" = ", " = ", " = ", " <=> ", " < "))
                    + pick(right.columns)
                    + (random.nextInt(3) == 0
                            ? " AND "
                                    + condition(
                                            random.nextBoolean() ? left.columns : right.columns,
                                            plus(both, outer),
                                            Math.min(depth - 1, 1))
                            : "");
            left = new From(
                    left.text + " " + kind + " JOIN " + right.text + " ON " + on,
                    kind.startsWith("LEFT ") ? left.columns : both);
        }
        return left;
    }

    /// Spark refuses a join in which a side that may have no match uses the outer query's columns.
    private String joinKind(boolean leftIsCorrelated, boolean rightIsCorrelated) {
        List<String> kinds = new ArrayList<>(
                List.of("INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI"));
        if (leftIsCorrelated) {
            kinds.removeAll(List.of("RIGHT", "FULL"));
        }
        if (rightIsCorrelated) {
            kinds.retainAll(List.of("INNER", "RIGHT"));
        }
        return pick(kinds);
    }

    private From relation(List<String> outer, int depth) {
        String alias = "r" + aliases++;
        String source = depth > 0 && random.nextInt(4) == 0
                ? "(" + select(outer, depth - 1) + ")"
                : "t" + random.nextInt(TABLES);
        return new From(source + " " + alias, List.of(alias + ".a", alias + ".b"));
    }

    private String measure(List<String> columns) {
        String call = pick(List.of("count(*)", "count(%s)", "count(DISTINCT %s)", "sum(%s)", "min(%s)", "max(%s)"));
        return "CAST(" + call.replace("%s", pick(columns)) + " AS INT)";
    }

    /// A subquery may use `own`, the columns of the query just around it, and not those from further out.
    private String value(List<String> own, List<String> columns, int depth) {
        return switch (random.nextInt(9)) {
            case 0 -> String.valueOf(random.nextInt(4));
            case 1 -> "(" + pick(columns) + " + 1)";
            case 2 -> "coalesce(" + pick(columns) + ", " + random.nextInt(4) + ")";
            case 3 -> depth > 0 ? scalar(own, depth - 1) : pick(columns);
            default -> pick(columns);
        };
    }

    private String condition(List<String> own, List<String> columns, int depth) {
        return switch (random.nextInt(12)) {
            case 0, 1 -> "(" + condition(own, columns, depth) + " OR " + condition(own, columns, 0) + ")";
            case 2 -> "(" + condition(own, columns, 0) + " AND " + condition(own, columns, depth) + ")";
            case 3 -> "(NOT " + condition(own, columns, depth) + ")";
            case 4 -> "(" + pick(columns) + pick(List.of(" IS NULL)", " IS NOT NULL)", " IN (0, 2))"));
            case 5, 6, 7 -> depth > 0 ? test(own, depth - 1) : "(" + pick(columns) + " > " + random.nextInt(2) + ")";
            default ->
                "(" + pick(columns) + pick(List.of(" = ", " <> ", " < ", " >= ", " <=> ")) + value(own, columns, depth)
                        + ")";
        };
    }

    private String test(List<String> outer, int depth) {
        String rows = " FROM (" + select(outer, depth) + "))";
        String not = pick(List.of("", "NOT "));
        return switch (random.nextInt(5)) {
            case 0, 1 -> "(" + not + "EXISTS (SELECT 1" + rows + ")";
            default -> "(" + pick(outer) + " " + not + "IN (SELECT " + pick(List.of("a", "b")) + rows + ")";
        };
    }

    private String scalar(List<String> outer, int depth) {
        From from = from(outer, depth);
        String rest = " FROM " + from.text + where(from.columns, plus(from.columns, outer), depth);
        String column = pick(from.columns);
        return switch (random.nextInt(5)) {
            case 0 -> "(SELECT " + column + rest + " ORDER BY " + column + " DESC LIMIT 1)";
            case 1 -> "(SELECT " + measure(from.columns) + rest + " HAVING count(*) <> 1)";
            case 2 ->
                "(SELECT coalesce(m, 7) + " + pick(outer) + " FROM (SELECT " + measure(from.columns) + " AS m" + rest
                        + "))";
            default -> "(SELECT " + measure(from.columns) + rest + ")";
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> plus(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
