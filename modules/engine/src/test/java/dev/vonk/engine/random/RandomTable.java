package dev.vonk.engine.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/// A small table with nulls and repeats. Its column `id` is a key.
///
/// @param values its rows as SQL
record RandomTable(String name, int rows, String values) {
    static final List<Term> COLUMNS = List.of(
            new Term("id", Kind.INTEGER),
            new Term("a", Kind.INTEGER),
            new Term("b", Kind.INTEGER),
            new Term("k", Kind.INTEGER),
            new Term("m", Kind.DECIMAL),
            new Term("f", Kind.DOUBLE),
            new Term("s", Kind.TEXT),
            new Term("d", Kind.DATE),
            new Term("n.x", Kind.INTEGER),
            new Term("n.y", Kind.TEXT));

    static RandomTable of(String name, Dice dice) {
        int rows = dice.oneIn(25) ? 0 : dice.pick(List.of(1, 3, 5, 6, 8, 8, 12, 12, 20, 40));
        List<Integer> nullOdds =
                COLUMNS.stream().map(_ -> dice.pick(List.of(3, 6, 6, 1000))).toList();
        String values = IntStream.range(0, Math.max(1, rows))
                .mapToObj(id -> IntStream.range(1, COLUMNS.size())
                        .mapToObj(i -> dice.oneIn(nullOdds.get(i))
                                ? "NULL"
                                : COLUMNS.get(i).kind().literal(dice))
                        .collect(joining(", ", "(" + id + ", ", ")")))
                .collect(joining(", "));
        return new RandomTable(name, rows, values);
    }

    /// `struct` makes one of `%s` as `x` and `%s` as `y`, which is all that the two dialects differ in.
    String query(String struct) {
        return "SELECT id, CAST(a AS INT) AS a, CAST(b AS INT) AS b, CAST(k AS BIGINT) AS k, CAST(m AS DECIMAL(9, 2)) AS m,"
                + " CAST(f AS DOUBLE) AS f, CAST(s AS STRING) AS s, CAST(d AS DATE) AS d, CASE WHEN id % 7 <> 3 THEN "
                + struct.formatted("CAST(x AS INT)", "CAST(y AS STRING)") + " END AS n FROM (VALUES " + values
                + ") v(id, a, b, k, m, f, s, d, x, y)" + (rows == 0 ? " WHERE false" : "");
    }
}
