package dev.vonk.engine.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.*;
import net.jqwik.api.*;

/// Functions over random arrays, against Java's collections.
class CollectionPropertiesTest {
    private static final Comparator<Object> NULLS_FIRST = Comparator.nullsFirst(Values::compare);

    @Property(tries = 60, seed = "4", shrinking = ShrinkingMode.OFF)
    void arraysBehaveAsListsDo(@ForAll boolean strings, @ForAll long seed) {
        Random random = new Random(seed);
        DataType element = strings ? StringType.STRING : SimpleType.LONG;
        List<List<Object>> rows = Stream.generate(
                        () -> Arrays.<Object>asList(list(strings, random), list(strings, random)))
                .limit(1 + random.nextInt(40))
                .toList();
        try (TestSession test = TestSession.random(random)) {
            test.createTable("t", Collections.nCopies(2, new ArrayType(element, true)), rows);
            check(
                    test,
                    rows,
                    "sort_array(concat(c0, c1))",
                    (a, b) -> Stream.concat(a.stream(), b.stream()).sorted(NULLS_FIRST));
            check(
                    test,
                    rows,
                    "array_union(c0, c1)",
                    (a, b) -> Stream.concat(a.stream(), b.stream()).distinct());
            check(
                    test,
                    rows,
                    "array_intersect(c0, c1)",
                    (a, b) -> a.stream().filter(b::contains).distinct());
            check(
                    test,
                    rows,
                    "array_except(c0, c1)",
                    (a, b) -> a.stream().filter(x -> !b.contains(x)).distinct());
            check(
                    test,
                    rows,
                    "filter(c0, x -> exists(c1, y -> x <=> y))",
                    (a, b) -> a.stream().filter(b::contains));
            check(
                    test,
                    rows,
                    "aggregate(c0, c1, (all, x) -> array_prepend(all, x))",
                    (a, b) -> Stream.concat(a.reversed().stream(), b.stream()));
            String place = "size(filter(c1, y -> y <=> %s))";
            check(
                    test,
                    rows,
                    "array_sort(c0, (l, r) -> " + place.formatted("l") + " - " + place.formatted("r") + ")",
                    (a, b) -> a.stream().sorted(Comparator.comparingInt(x -> Collections.frequency(b, x))));

            List<List<Object>> exploded = new ArrayList<>();
            for (List<Object> row : rows) {
                List<?> elements = row.getFirst() instanceof List<?> list ? list : List.of();
                for (int i = 0; i < Math.max(1, elements.size()); i++) {
                    exploded.add(
                            elements.isEmpty()
                                    ? Arrays.asList(null, null, row.getLast())
                                    : Arrays.asList((long) i, elements.get(i), row.getLast()));
                }
            }
            assertThat(test.rows("SELECT posexplode_outer(c0), c1 FROM t")).isEqualTo(exploded);
        }
    }

    private interface Oracle {
        Stream<?> of(List<?> first, List<?> second);
    }

    private static void check(TestSession test, List<List<Object>> rows, String expression, Oracle oracle) {
        List<List<Object>> expected = rows.stream()
                .filter(row -> !row.contains(null))
                .map(row -> List.<Object>of(oracle.of((List<?>) row.getFirst(), (List<?>) row.getLast())
                        .toList()))
                .toList();
        assertThat(test.rows("SELECT " + expression + " FROM t WHERE c0 IS NOT NULL AND c1 IS NOT NULL"))
                .as(expression)
                .isEqualTo(expected);
    }

    private static List<Object> list(boolean strings, Random random) {
        if (random.nextInt(8) == 0) {
            return null;
        }
        List<Object> list = new ArrayList<>();
        for (int left = random.nextInt(random.nextBoolean() ? 5 : 60); left > 0; left--) {
            long value = random.nextInt(-3, 25);
            list.add(value == 0 ? null : strings ? Bytes.of("v" + value) : Long.valueOf(value));
        }
        return list;
    }
}
