package dev.vonk.engine.operators;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Size;

/// Joins, aggregation and sorting of random tables, against nested loops and the JDK's collections.
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class OperatorPropertiesTest {
    enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    @Property(tries = 400, seed = "1")
    void joinsAgreeWithNestedLoops(
            @ForAll @Size(max = 2) List<KeyKind> keys,
            @ForAll Kind kind,
            @ForAll boolean nullSafe,
            @ForAll boolean residual,
            @ForAll long seed) {
        Random random = new Random(seed);
        List<List<Object>> left = KeyKind.table(keys, 60, random);
        List<List<Object>> right = KeyKind.table(keys, 60, random);
        int id = keys.size();
        BiPredicate<List<Object>, List<Object>> matches = (l, r) -> IntStream.range(0, id)
                        .allMatch(i -> (nullSafe || l.get(i) != null) && Values.compare(l.get(i), r.get(i)) == 0)
                && (!residual || ((Long) l.get(id) + (Long) r.get(id)) % 3 != 0);
        List<List<Object>> expected = new ArrayList<>();
        boolean pairs = kind != Kind.SEMI && kind != Kind.ANTI;
        for (List<Object> l : left) {
            List<List<Object>> found =
                    right.stream().filter(r -> matches.test(l, r)).toList();
            if (pairs) {
                found.forEach(r -> expected.add(List.of(l.get(id), r.get(id))));
            }
            if (found.isEmpty() ? kind == Kind.LEFT || kind == Kind.FULL || kind == Kind.ANTI : kind == Kind.SEMI) {
                expected.add(Arrays.asList(l.get(id), null));
            }
        }
        for (List<Object> r : right) {
            if ((kind == Kind.RIGHT || kind == Kind.FULL) && left.stream().noneMatch(l -> matches.test(l, r))) {
                expected.add(Arrays.asList(null, r.get(id)));
            }
        }
        String condition = IntStream.range(0, id)
                        .mapToObj(i -> "l.c" + i + (nullSafe ? " <=> " : " = ") + "r.c" + i + " AND ")
                        .collect(joining())
                + (residual ? "(l.c" + id + " + r.c" + id + ") % 3 <> 0" : "true");
        // Rows that the filter removes again make the right side look large, so that the left one is built.
        String rightSide = random.nextBoolean()
                ? "r"
                : "(SELECT r.* FROM r, range(20000) WHERE id + c" + id + " = c" + id + " OR id < 0) r";

        try (TestSession test = TestSession.random(random)) {
            if (!rightSide.equals("r")) {
                test.session.set("spark.vonk.batchSize", "2048");
            }
            test.createTable("l", KeyKind.types(keys), left);
            test.createTable("r", KeyKind.types(keys), right);
            String sql = "SELECT l.c" + id + ", " + (pairs ? "r.c" + id : "NULL") + " FROM l " + kind + " JOIN "
                    + rightSide + " ON " + condition;
            assertThat(sorted(test.rows(sql))).isEqualTo(sorted(expected));
            assertThat(test.memory.used()).isZero();
        }
    }

    @Property(tries = 200, seed = "2")
    void groupsAgreeWithASortedMap(
            @ForAll @Size(min = 1, max = 3) List<KeyKind> keys, @ForAll boolean distinct, @ForAll long seed) {
        Random random = new Random(seed);
        List<List<Object>> rows = KeyKind.table(keys, 600, random);
        int id = keys.size();
        Map<List<Object>, List<Long>> groups = new TreeMap<>(Values::compare);
        rows.forEach(row -> groups.computeIfAbsent(row.subList(0, id), _ -> new ArrayList<>())
                .add((Long) row.get(id)));
        List<List<Object>> expected = groups.values().stream()
                .map(ids -> List.<Object>of(
                        ids.getFirst(),
                        ids.stream().mapToLong(each -> each).sum(),
                        distinct ? ids.stream().map(each -> each % 5).distinct().count() : (long) ids.size()))
                .toList();

        try (TestSession test = TestSession.random(random)) {
            test.createTable("t", KeyKind.types(keys), rows);
            String sql = "SELECT first(c" + id + "), sum(c" + id + "), count(" + (distinct ? "DISTINCT " : "") + "c"
                    + id + " % 5) FROM t GROUP BY "
                    + IntStream.range(0, id).mapToObj(i -> "c" + i).collect(joining(", "));
            assertThat(sorted(test.rows(sql))).isEqualTo(sorted(expected));
        }
    }

    @Property(tries = 300, seed = "3")
    void sortsAreStable(
            @ForAll @Size(min = 1, max = 3) List<KeyKind> keys, @ForAll boolean limited, @ForAll long seed) {
        Random random = new Random(seed);
        List<List<Object>> rows = KeyKind.table(keys, 1500, random);
        Comparator<List<Object>> order = (_, _) -> 0;
        List<String> clauses = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            int position = i;
            boolean ascending = random.nextBoolean();
            boolean nullsFirst = random.nextBoolean();
            Comparator<Object> values = ascending ? Values::compare : (a, b) -> Values.compare(b, a);
            order = order.thenComparing(
                    row -> row.get(position),
                    nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
            clauses.add("c" + i + (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
        }
        int limit = limited ? random.nextInt(40) : rows.size();

        try (TestSession test = TestSession.random(random)) {
            test.createTable("t", KeyKind.types(keys), rows);
            assertThat(test.rows("SELECT * FROM t ORDER BY " + String.join(", ", clauses)
                            + (limited ? " LIMIT " + limit : "")))
                    .isEqualTo(rows.stream().sorted(order).limit(limit).toList());
        }
    }

    private static List<List<Object>> sorted(List<List<Object>> rows) {
        return rows.stream().sorted(Values::compare).toList();
    }
}
