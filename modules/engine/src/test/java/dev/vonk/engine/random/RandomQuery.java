package dev.vonk.engine.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes one random query in the SQL that Spark and DuckDB share. It cannot fail, and it has one right answer. Every
/// query in it has the columns `c0`, `c1` and so on, and the first is an integer unless it is a subquery's only one.
final class RandomQuery {
    /// No more is joined to what is guessed to have this many rows.
    private static final double MOST_ROWS = 150;

    private final Dice dice;
    private final RandomExpressions expressions;
    /// Tables, CTEs and earlier subqueries, which may all be read again.
    private final List<Rows> readable = new ArrayList<>();
    private int aliases;

    /// A query or a FROM clause, with a guess at its size.
    private record Rows(String sql, List<Term> columns, double count) {}

    private RandomQuery(long seed, List<RandomTable> tables) {
        dice = new Dice(seed);
        expressions = new RandomExpressions(dice);
        tables.forEach(table -> readable.add(new Rows(table.name(), RandomTable.COLUMNS, table.rows())));
    }

    /// @param ordered whether the order of the rows is fixed too
    record Text(String sql, boolean ordered) {}

    static Text of(long seed, List<RandomTable> tables) {
        return new RandomQuery(seed, tables).statement();
    }

    private Text statement() {
        int depth = dice.oneIn(40) ? 3 : dice.oneIn(5) ? 2 : 1;
        String with = "";
        if (dice.oneIn(10)) {
            Rows cte = query(kinds(), List.of(), depth > 1 ? 1 : 0);
            with = "WITH w AS (" + cte.sql + ") ";
            readable.addAll(Collections.nCopies(2 * readable.size(), new Rows("w", cte.columns, cte.count)));
            depth = Math.min(depth, 2);
        }
        List<Kind> kinds = kinds();
        String query = with + query(kinds, List.of(), depth).sql;
        return dice.oneIn(5) ? new Text(query + orderAndLimit(kinds, dice.oneIn(2)), true) : new Text(query, false);
    }

    private List<Kind> kinds() {
        return Stream.concat(
                        Stream.of(Kind.INTEGER),
                        Stream.generate(() -> Kind.any(dice)).limit(1 + dice.below(3)))
                .toList();
    }

    /// `outer` are the columns of the query around it that it may use.
    private Rows query(List<Kind> kinds, List<Term> outer, int depth) {
        return switch (dice.below(depth == 0 ? 14 : 20)) {
            case 0, 1, 2 -> grouped(kinds, outer, depth);
            case 3 -> total(kinds, outer, depth);
            case 4 -> outer.isEmpty() ? groupingSets(kinds, depth) : grouped(kinds, outer, depth);
            case 14, 15 -> setOperation(kinds, outer, depth);
            case 16 -> windows(kinds, outer, depth);
            case 17 -> rankFilter(kinds, outer, depth);
            case 18 -> {
                Rows all = query(kinds, outer, depth - 1);
                String first = "(" + all.sql + orderAndLimit(kinds, true) + ")";
                yield new Rows("SELECT * FROM " + first + " " + alias(), all.columns, all.count);
            }
            default -> plain(kinds, outer, depth);
        };
    }

    private Rows plain(List<Kind> kinds, List<Term> outer, int depth) {
        Rows from = filtered(outer, depth);
        return select(
                hint(from) + (dice.oneIn(7) ? "DISTINCT " : ""),
                kinds,
                kind -> depth > 0 && dice.oneIn(10)
                        ? scalar(kind, from.columns, depth - 1)
                        : expressions.value(kind, dice.oneIn(6) ? plus(from.columns, outer) : from.columns),
                from.sql,
                from.count);
    }

    private Rows total(List<Kind> kinds, List<Term> outer, int depth) {
        Rows from = filtered(outer, depth);
        return select("", kinds, kind -> expressions.aggregate(kind, from.columns, ""), from.sql, 1);
    }

    private Rows grouped(List<Kind> kinds, List<Term> outer, int depth) {
        Rows from = filtered(outer, depth);
        List<Term> keys = keys(from.columns);
        String having = dice.oneIn(4)
                ? " HAVING " + expressions.aggregate(Kind.INTEGER, from.columns, "") + expressions.comparator()
                        + (depth > 0 && dice.oneIn(3) ? scalar(Kind.INTEGER, List.of(), 0) : Kind.INTEGER.literal(dice))
                : "";
        return select(
                hint(from),
                kinds,
                kind -> keyOrAggregate(kind, keys, from),
                from.sql + " GROUP BY " + list(keys) + having,
                Math.min(from.count, 6.0 * keys.size()));
    }

    /// For no rows, Spark has no grand total and DuckDB has one. HAVING takes it away.
    private Rows groupingSets(List<Kind> kinds, int depth) {
        Rows from = filtered(List.of(), depth);
        List<Term> keys = keys(from.columns);
        String sets = dice.pick(
                "ROLLUP (" + list(keys) + ")",
                "CUBE (" + list(keys) + ")",
                "GROUPING SETS ((" + list(keys) + "), (" + dice.pick(keys).sql() + ")" + dice.pick("", ", ()") + ")");
        return select(
                "",
                kinds,
                kind -> kind == Kind.INTEGER && dice.oneIn(5)
                        ? "CAST(grouping(" + dice.pick(keys).sql() + ") AS INT)"
                        : keyOrAggregate(kind, keys, from),
                from.sql + " GROUP BY " + sets + " HAVING count(*) > 0",
                2 * from.count);
    }

    private List<Term> keys(List<Term> columns) {
        return Stream.generate(() -> expressions.kindIn(columns))
                .limit(1 + dice.below(3))
                .map(kind -> dice.pick(RandomExpressions.ofKind(kind, columns)))
                .distinct()
                .toList();
    }

    private String keyOrAggregate(Kind kind, List<Term> keys, Rows from) {
        return dice.oneIn(2) || RandomExpressions.ofKind(kind, keys).isEmpty()
                ? expressions.aggregate(kind, from.columns, "")
                : expressions.column(kind, keys);
    }

    private Rows setOperation(List<Kind> kinds, List<Term> outer, int depth) {
        Rows left = query(kinds, outer, depth - 1);
        Rows right = query(kinds, outer, depth - 1);
        String operator = dice.pick("UNION", "UNION", "UNION", "INTERSECT", "EXCEPT") + dice.pick("", " ALL");
        return new Rows(
                "(" + left.sql + ") " + operator + " (" + right.sql + ")", left.columns, left.count + right.count);
    }

    /// Two functions that tell equal rows apart could pair their results in several ways, so there is one at most.
    private Rows windows(List<Kind> kinds, List<Term> outer, int depth) {
        Rows from = derived(query(kinds(), outer, depth - 1));
        int overRows = dice.below(2 * kinds.size());
        Iterator<Integer> positions = IntStream.range(0, kinds.size()).iterator();
        return select(
                "",
                kinds,
                kind -> positions.next() == overRows
                        ? expressions.windowOverRows(kind, from.columns)
                        : dice.oneIn(2)
                                ? expressions.windowOverPeers(kind, from.columns)
                                : expressions.column(kind, from.columns),
                " FROM " + from.sql,
                from.count);
    }

    private Rows rankFilter(List<Kind> kinds, List<Term> outer, int depth) {
        Rows from = derived(query(kinds(), outer, depth - 1));
        String function = dice.pick("row_number", "rank", "dense_rank");
        String order = function.equals("row_number")
                ? expressions.totalOrder(from.columns.stream().map(Term::sql).toList())
                : " ORDER BY " + expressions.sortKey(dice.pick(from.columns).sql());
        List<Term> columns = new ArrayList<>(from.columns.stream()
                .map(column -> new Term(column.sql().replaceFirst(".*\\.", ""), column.kind()))
                .toList());
        columns.add(new Term("place", Kind.INTEGER));
        Rows ranked = derived(new Rows(
                "SELECT *, " + function + "() OVER (" + expressions.partitionBy(from.columns) + order
                        + ") AS place FROM " + from.sql,
                columns,
                from.count));
        String where = " WHERE " + ranked.columns.getLast().sql()
                + dice.pick(" = 1", " = 2", " <= 2", " < 3", " <= 1", " > 1", " BETWEEN 2 AND 3")
                + (dice.oneIn(3) ? dice.pick(" AND ", " OR ") + expressions.comparison(ranked.columns) : "");
        return select(
                "", kinds, kind -> expressions.column(kind, ranked.columns), " FROM " + ranked.sql + where, from.count);
    }

    /// To DuckDB it is a comment.
    private String hint(Rows from) {
        String alias = dice.pick(from.columns).sql().replaceFirst("\\..*", "");
        return dice.oneIn(6)
                ? "/*+ " + dice.pick("BROADCAST", "MERGE", "SHUFFLE_HASH", "SHUFFLE_REPLICATE_NL") + "(" + alias
                        + ") */ "
                : "";
    }

    private static Rows select(
            String modifiers, List<Kind> kinds, Function<Kind, String> item, String rest, double count) {
        List<Term> columns = new ArrayList<>();
        StringJoiner items = new StringJoiner(", ");
        for (Kind kind : kinds) {
            columns.add(new Term("c" + columns.size(), kind));
            items.add(item.apply(kind) + " AS " + columns.getLast().sql());
        }
        return new Rows("SELECT " + modifiers + items + rest, columns, count);
    }

    private String orderAndLimit(List<Kind> kinds, boolean limited) {
        String order = expressions.totalOrder(
                IntStream.rangeClosed(1, kinds.size()).mapToObj(String::valueOf).toList());
        return order + (limited ? " LIMIT " + (1 + dice.below(5)) + (dice.oneIn(4) ? " OFFSET 1" : "") : "");
    }

    /// FROM and WHERE.
    private Rows filtered(List<Term> outer, int depth) {
        List<String> conjuncts = new ArrayList<>();
        Rows from = joins(outer, depth, conjuncts);
        if (!outer.isEmpty() && !dice.oneIn(4)) {
            conjuncts.add(expressions.link(from.columns, outer));
        }
        while (dice.below(5) < 2) {
            conjuncts.add(
                    depth > 0 && dice.oneIn(3)
                            ? subqueryCondition(from.columns, depth - 1)
                            : expressions.condition(dice.oneIn(3) ? plus(from.columns, outer) : from.columns));
        }
        return new Rows(
                " FROM " + from.sql + (conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts)),
                from.columns,
                from.count);
    }

    /// Spark refuses the outer query's columns on a side that a join may pad or only tests, so only inner joins
    /// and the first source use them.
    private Rows joins(List<Term> outer, int depth, List<String> where) {
        boolean correlated = !outer.isEmpty() && dice.oneIn(3);
        Rows left = source(correlated ? outer : List.of(), depth);
        for (int joins = depth == 0 ? (dice.oneIn(6) ? 1 : 0) : dice.pick(List.of(0, 0, 0, 1, 1, 1, 1, 2, 2, 3));
                joins > 0 && left.count < MOST_ROWS;
                joins--) {
            String kind = dice.pick(
                    "INNER", "INNER", "INNER", "INNER", "LEFT", "LEFT", "LEFT", "SEMI", "ANTI", "CROSS", "RIGHT",
                    "FULL");
            kind = correlated && Set.of("RIGHT", "FULL").contains(kind) ? "LEFT" : kind;
            if (depth > 0 && outer.isEmpty() && dice.oneIn(20)) {
                Rows right = derived(query(kinds(), left.columns, depth - 1));
                left = new Rows(
                        left.sql + dice.pick(" INNER", " LEFT") + " JOIN LATERAL " + right.sql + " ON true",
                        plus(left.columns, right.columns),
                        left.count * Math.max(1, right.count / 2));
                continue;
            }
            boolean rightIsCorrelated = correlated && kind.equals("INNER") && dice.oneIn(2);
            Rows right = kind.equals("CROSS") && dice.oneIn(2)
                    ? derived(total(kinds(), List.of(), 0))
                    : source(rightIsCorrelated ? outer : List.of(), depth - 1);
            List<Term> both = plus(left.columns, right.columns);
            String on = expressions.link(left.columns, right.columns)
                    + switch (dice.below(10)) {
                        case 0 -> " AND " + expressions.link(right.columns, left.columns);
                        case 1, 2 ->
                            " AND " + expressions.condition(dice.pick(List.of(left.columns, right.columns, both)));
                        case 3 -> dice.oneIn(3) ? " OR " + expressions.link(left.columns, right.columns) : "";
                        default -> "";
                    };
            String sql = left.sql + " " + kind + " JOIN " + right.sql + (kind.equals("CROSS") ? "" : " ON " + on);
            if (kind.equals("CROSS") && !dice.oneIn(4)) {
                where.add("(" + on + ")");
            }
            left = Set.of("SEMI", "ANTI").contains(kind)
                    ? new Rows(sql, left.columns, left.count)
                    : new Rows(sql, both, left.count * Math.max(1, right.count / (kind.equals("CROSS") ? 1 : 3)));
        }
        return left;
    }

    private Rows source(List<Term> outer, int depth) {
        if (depth > 0 && dice.oneIn(outer.isEmpty() ? 3 : 1)) {
            Rows query = query(kinds(), outer, depth - 1);
            if (outer.isEmpty() && query.count < MOST_ROWS) {
                readable.add(new Rows("(" + query.sql + ")", query.columns, query.count));
            }
            return derived(query);
        }
        return aliased(dice.pick(readable));
    }

    private String subqueryCondition(List<Term> columns, int depth) {
        List<Term> outer = dice.oneIn(3) ? List.of() : columns;
        Kind kind = expressions.kindIn(columns);
        String condition = switch (dice.below(3)) {
            case 0 -> expressions.not() + " EXISTS (" + query(List.of(kind), outer, depth).sql + ")";
            case 1 ->
                expressions.value(kind, columns) + expressions.not() + " IN (" + query(List.of(kind), outer, depth).sql
                        + ")";
            default -> expressions.value(kind, columns) + expressions.comparator() + scalar(kind, columns, depth);
        };
        return switch (dice.below(8)) {
            case 0 -> "((" + condition + ") OR " + expressions.comparison(columns) + ")";
            case 1 -> "(NOT ((" + condition + ") AND " + expressions.comparison(columns) + "))";
            default -> "(" + condition + ")";
        };
    }

    private String scalar(Kind kind, List<Term> columns, int depth) {
        List<Term> outer = dice.oneIn(2) ? List.of() : columns;
        return "("
                + switch (dice.below(6)) {
                    case 0 ->
                        plain(List.of(kind), outer, depth).sql + " ORDER BY " + expressions.sortKey("1") + " LIMIT 1";
                    case 1 -> total(List.of(kind), outer, depth).sql + " HAVING count(*) <> 1";
                    default -> total(List.of(kind), outer, depth).sql;
                }
                + ")";
    }

    private Rows derived(Rows query) {
        return aliased(new Rows("(" + query.sql + ")", query.columns, query.count));
    }

    private Rows aliased(Rows rows) {
        String alias = alias();
        return new Rows(
                rows.sql + " " + alias,
                rows.columns.stream()
                        .map(column -> new Term(alias + "." + column.sql(), column.kind()))
                        .toList(),
                rows.count);
    }

    private String alias() {
        return "r" + aliases++;
    }

    private static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(", "));
    }

    private static List<Term> plus(List<Term> first, List<Term> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
