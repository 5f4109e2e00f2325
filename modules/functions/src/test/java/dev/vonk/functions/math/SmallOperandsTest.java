package dev.vonk.functions.math;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.strict;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Evaluation;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Each column has numbers of one size, so that batches fall on both sides of the limit.
class SmallOperandsTest {
    private static final Map<String, BinaryOperator<BigDecimal>> OPERATORS =
            Map.of("+", BigDecimal::add, "-", BigDecimal::subtract, "*", BigDecimal::multiply);

    private static LongStream numbers(Random random, int bits) {
        int spare = Long.SIZE - bits + (random.nextBoolean() ? random.nextInt(3) : random.nextInt(bits));
        return random.longs(8).map(each -> each >> spare);
    }

    @Property(tries = 300, seed = "1")
    void integersWrapAsEver(@ForAll long seed) {
        Random random = new Random(seed);
        int width = random.nextInt(4);
        int bits = Byte.SIZE << width;
        DataType type = List.of(SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG)
                .get(width);
        List<List<Long>> columns = List.of(
                numbers(random, bits).boxed().toList(),
                numbers(random, bits).boxed().toList());
        OPERATORS.forEach((name, exact) -> check(
                call(Evaluation.LEGACY, name, input(0, type), input(1, type)),
                List.of(type, type),
                columns,
                seed,
                strict(row -> {
                    BigDecimal left = BigDecimal.valueOf((Long) row.getFirst());
                    return exact.apply(left, BigDecimal.valueOf((Long) row.getLast()))
                                    .longValue()
                            << -bits
                            >> -bits;
                })));
    }

    @Property(tries = 300, seed = "2")
    void decimalsStayExact(@ForAll long seed) {
        Random random = new Random(seed);
        DecimalType left = new DecimalType(18, random.nextInt(8));
        DecimalType right = new DecimalType(18, random.nextInt(8));
        List<List<BigDecimal>> columns = List.of(decimals(random, left), decimals(random, right));
        OPERATORS.forEach((name, exact) -> check(
                call(name, input(0, left), input(1, right)),
                List.of(left, right),
                columns,
                seed,
                strict(row -> exact.apply((BigDecimal) row.getFirst(), (BigDecimal) row.getLast()))));
    }

    private static List<BigDecimal> decimals(Random random, DecimalType type) {
        return numbers(random, 60)
                .mapToObj(each -> BigDecimal.valueOf(each, type.scale()))
                .toList();
    }
}
