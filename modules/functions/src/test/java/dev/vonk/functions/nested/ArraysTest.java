package dev.vonk.functions.nested;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.strict;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ArraysTest {
    /// @param values in ascending order
    private static void checkAll(DataType element, List<?> values, long seed) {
        Random random = new Random(seed);
        List<Object> pool = new ArrayList<>(values);
        if (random.nextBoolean()) {
            pool.add(null);
        }
        List<List<Object>> arrays = Stream.generate(() -> random.nextInt(20) >> random.nextInt(3))
                .map(size ->
                        random.ints(size, 0, pool.size()).mapToObj(pool::get).toList())
                .limit(30)
                .toList();
        ArrayType type = new ArrayType(element, true);
        Comparator<Object> order = Comparator.comparingInt(values::indexOf);
        checkOne(
                "array_distinct",
                type,
                arrays,
                seed,
                (all, _) -> all.stream().distinct().toList());
        checkOne(
                "array_max",
                type,
                arrays,
                seed,
                (_, present) -> present.max(order).orElse(null));
        checkOne(
                "array_min",
                type,
                arrays,
                seed,
                (_, present) -> present.min(order).orElse(null));
        checkOne(
                "sort_array",
                type,
                arrays,
                seed,
                (all, _) -> all.stream().sorted(Comparator.nullsFirst(order)).toList());
        check(
                call("array_position", input(0, type), input(1, element)),
                List.of(type, element),
                List.of(arrays, values),
                seed,
                strict(row -> ((List<?>) row.getFirst()).indexOf(row.getLast()) + 1L));
    }

    private static void checkOne(
            String function, DataType type, List<?> arrays, long seed, BiFunction<List<?>, Stream<?>, Object> oracle) {
        check(call(function, input(0, type)), List.of(type), List.of(arrays), seed, strict(row -> {
            List<?> all = (List<?>) row.getFirst();
            return oracle.apply(all, all.stream().filter(Objects::nonNull));
        }));
    }

    @Property(tries = 40, seed = "1")
    void functionsAgreeWithLists(@ForAll long seed) {
        checkAll(SimpleType.LONG, List.of(Long.MIN_VALUE, -1L, 0L, 3L, 7L, Long.MAX_VALUE), seed);
        checkAll(SimpleType.DOUBLE, List.of(-1.5, 0.0, 2.0, Double.POSITIVE_INFINITY, Double.NaN), seed);
        checkAll(
                StringType.STRING,
                Stream.of("", "\0", "a", "abcdefg\0", "abcdefgh", "abcdefghi", "abcdefghj")
                        .map(Bytes::of)
                        .toList(),
                seed);
        checkAll(
                new DecimalType(30, 0),
                Stream.of("-1", "0", "1", "18446744073709551617")
                        .map(BigDecimal::new)
                        .toList(),
                seed);
    }
}
