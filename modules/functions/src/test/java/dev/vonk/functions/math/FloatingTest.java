package dev.vonk.functions.math;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.strict;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FloatingTest {
    private static final DataType DOUBLE = SimpleType.DOUBLE;
    private static final double[] SPECIAL = {
        0, -0.0, 1, -1, 2, 0.5, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, 0x1p31, 1024
    };

    private static List<Double> numbers(Random random) {
        return Stream.generate(() -> switch (random.nextInt(6)) {
                    case 0 -> SPECIAL[random.nextInt(SPECIAL.length)];
                    case 1 -> Math.scalb(random.nextDouble(), random.nextInt(-1080, 1024));
                    case 2 -> random.nextInt(-8, 40) / 4.0;
                    case 3 -> 1 + Math.scalb(random.nextGaussian(), -random.nextInt(50));
                    default -> Math.scalb(random.nextDouble(-0.5, 1), random.nextInt(-2, 11));
                })
                .limit(100)
                .toList();
    }

    @Property(tries = 100, seed = "1")
    void powersHaveTheBitsOfStrictMath(@ForAll long seed) {
        Random random = new Random(seed);
        check(
                call("pow", input(0, DOUBLE), input(1, DOUBLE)),
                List.of(DOUBLE, DOUBLE),
                List.of(numbers(random), numbers(random)),
                seed,
                strict(row -> StrictMath.pow((Double) row.getFirst(), (Double) row.getLast())));
        check(
                call("exp", input(0, DOUBLE)),
                List.of(DOUBLE),
                List.of(numbers(random)),
                seed,
                strict(row -> StrictMath.exp((Double) row.getFirst())));
    }

    @Property(tries = 400, seed = "2")
    void roundingNearAHalfGoesByThePrintedDigits(@ForAll long seed, @ForAll boolean toEven) {
        Random random = new Random(seed);
        int places = random.nextInt(19);
        List<Double> values = Stream.generate(() -> BigDecimal.valueOf(
                                10 * (random.nextLong() >> random.nextInt(16, 64)) + 5, places + 1)
                        .doubleValue())
                .map(half -> half + random.nextInt(-2, 3) * Math.ulp(half))
                .limit(100)
                .toList();
        check(
                call(toEven ? "bround" : "round", input(0, DOUBLE), places),
                List.of(DOUBLE),
                List.of(values),
                seed,
                strict(row -> BigDecimal.valueOf((Double) row.getFirst())
                        .setScale(places, toEven ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP)
                        .doubleValue()));
    }
}
