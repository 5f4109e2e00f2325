package dev.vonk.engine.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/// Functions over random frames, against the definition of a frame.
class WindowPropertiesTest {
    private static final int UNBOUNDED = 100_000;

    @Property(tries = 150, seed = "4", shrinking = ShrinkingMode.OFF)
    void framesHoldTheRowsWithinTheirBounds(
            @ForAll KeyKind partitionKind, @ForAll boolean countsRows, @ForAll boolean descending, @ForAll long seed) {
        Random random = new Random(seed);
        List<KeyKind> kinds = List.of(partitionKind, KeyKind.DENSE, KeyKind.DENSE);
        List<List<Object>> rows = KeyKind.table(kinds, 500, random);
        int reach = random.nextBoolean() ? 4 : 300;
        int first = random.nextInt(-reach, reach);
        int lower = random.nextInt(4) == 0 ? -UNBOUNDED : first;
        int upper = random.nextInt(4) == 0 ? UNBOUNDED : first + random.nextInt(reach);
        int sign = descending ? -1 : 1;

        Map<Object, List<List<Object>>> partitions = new TreeMap<>(Values::compare);
        rows.stream()
                .sorted((a, b) -> sign * Values.compare(a.get(1), b.get(1)))
                .forEach(row -> partitions
                        .computeIfAbsent(row.get(0), _ -> new ArrayList<>())
                        .add(row));
        List<List<Object>> expected = new ArrayList<>(rows);
        for (List<List<Object>> partition : partitions.values()) {
            for (int i = 0; i < partition.size(); i++) {
                List<Long> values = new ArrayList<>();
                for (int j = 0; j < partition.size(); j++) {
                    long distance = countsRows ? j - i : sign * (place(partition.get(j)) - place(partition.get(i)));
                    boolean nullPeers = !countsRows
                            && partition.get(i).get(1) == null
                            && partition.get(j).get(1) == null;
                    if ((nullPeers || (distance >= lower && distance <= upper))
                            && partition.get(j).get(2) instanceof Long value) {
                        values.add(value);
                    }
                }
                expected.set(
                        ((Long) partition.get(i).get(3)).intValue(),
                        Arrays.asList(
                                (long) values.size(),
                                values.stream().reduce(Long::sum).orElse(null),
                                values.stream().min(Long::compare).orElse(null),
                                values.isEmpty() ? null : values.getLast(),
                                values.size() < 2 ? null : values.get(1)));
            }
        }

        try (TestSession test = TestSession.random(random)) {
            test.createTable("t", KeyKind.types(kinds), rows);
            String sql =
                    "SELECT count(c2) OVER w, sum(c2) OVER w, min(c2) OVER w, last(c2) IGNORE NULLS OVER w, nth_value(c2, 2) IGNORE NULLS OVER w"
                            + " FROM t WINDOW w AS (PARTITION BY c0 ORDER BY c1 " + (descending ? "DESC " : "")
                            + (countsRows ? "ROWS" : "RANGE")
                            + " BETWEEN " + bound(lower) + " AND " + bound(upper) + ") ORDER BY c3";
            assertThat(test.rows(sql)).isEqualTo(expected);
        }
    }

    /// Null lies before all numbers, further off than any bound but the unbounded ones.
    private static long place(List<Object> row) {
        return row.get(1) instanceof Long key ? key : -UNBOUNDED / 2;
    }

    private static String bound(int offset) {
        return offset == 0
                ? "CURRENT ROW"
                : (Math.abs(offset) == UNBOUNDED ? "UNBOUNDED" : Math.abs(offset))
                        + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
