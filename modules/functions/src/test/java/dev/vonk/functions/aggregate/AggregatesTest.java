package dev.vonk.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.function.Accumulator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/// However the rows are split, each aggregate equals a plain calculation over its group's values.
class AggregatesTest {
    private static final Mode LENIENT = new Mode(false, ZoneOffset.UTC);
    private static final DecimalType WIDEST = new DecimalType(38, 0);
    private static final List<DataType> ORDERABLE = List.of(
            SimpleType.BOOLEAN,
            SimpleType.INT,
            SimpleType.LONG,
            SimpleType.DOUBLE,
            new DecimalType(30, 4),
            StringType.STRING,
            new ArrayType(SimpleType.INT, true),
            new StructType(List.of(new Field("a", SimpleType.BOOLEAN, true), new Field("b", StringType.STRING, true))));

    @Property(tries = 200, seed = "1")
    void decimalSumsAreExact(@ForAll Random random) {
        DecimalType type = new DecimalType(4 + random.nextInt(31), 2);
        check(bind("sum", type), random, values -> present(values).isEmpty() ? null : total(values));
    }

    @Property(tries = 100, seed = "2")
    void integerSumsWrapWithAnsiOff(@ForAll Random random) {
        check(
                bind("sum", SimpleType.LONG),
                random,
                values -> present(values).stream()
                        .map(Long.class::cast)
                        .reduce(Long::sum)
                        .orElse(null));
    }

    @Property(tries = 300, seed = "3")
    void decimalMeansRoundAsSparkDoes(@ForAll Random random) {
        DecimalType type = new DecimalType(3 + random.nextInt(30), random.nextInt(4));
        check(bind("avg", type), random, values -> {
            int count = present(values).size();
            if (count == 0) {
                return null;
            }
            if (type.precision() > 11) {
                return total(values).divide(BigDecimal.valueOf(count), type.scale() + 4, RoundingMode.HALF_UP);
            }
            double mean = total(values).unscaledValue().doubleValue() / count / Math.pow(10, type.scale());
            return BigDecimal.valueOf(mean).setScale(type.scale() + 4, RoundingMode.HALF_UP);
        });
    }

    @Property(tries = 50, seed = "4")
    void integerMeansAreDoubles(@ForAll Random random) {
        check(
                bind("mean", SimpleType.INT),
                random,
                values -> present(values).isEmpty()
                        ? null
                        : present(values).stream()
                                .mapToLong(Long.class::cast)
                                .average()
                                .orElseThrow());
    }

    @Property(tries = 50, seed = "5")
    void doubleSumsKeepNanAndInfinity(@ForAll Random random) {
        check(
                bind("sum", SimpleType.DOUBLE),
                random,
                values -> present(values).isEmpty()
                        ? null
                        : present(values).stream().map(Double.class::cast).reduce(0.0, Double::sum));
    }

    @Property(tries = 50, seed = "6")
    void countsPassOverNulls(@ForAll Random random) {
        check(bind("count", StringType.STRING), random, values ->
                (long) present(values).size());
        check(bind("count_if", SimpleType.BOOLEAN), random, values -> (long) Collections.frequency(values, true));
    }

    @Property(tries = 200, seed = "7")
    void extremesFollowSparksOrder(@ForAll Random random) {
        DataType type = ORDERABLE.get(random.nextInt(ORDERABLE.size()));
        check(
                bind("min", type),
                random,
                values -> present(values).stream().min(Values::compare).orElse(null));
        check(
                bind("max", type),
                random,
                values -> present(values).stream().max(Values::compare).orElse(null));
    }

    @Property(tries = 200, seed = "8")
    void firstAndLastFollowTheRows(@ForAll Random random, @ForAll boolean last, @ForAll boolean ignoreNulls) {
        DataType type = ORDERABLE.get(random.nextInt(ORDERABLE.size()));
        AggregateCall call = Aggregates.bind(
                last ? "last" : "first",
                List.of(new Expression.Input(0, type, true), new Expression.Literal(SimpleType.BOOLEAN, ignoreNulls)),
                LENIENT);
        check(call, random, values -> {
            List<Object> candidates = ignoreNulls ? present(values) : values;
            return candidates.isEmpty() ? null : candidates.get(last ? candidates.size() - 1 : 0);
        });
    }

    @Property(tries = 50, seed = "9")
    void varianceKeepsItsDigitsFarFromZero(@ForAll Random random) {
        double[] offsets = random.doubles(2 + random.nextInt(200), 0, 100).toArray();
        double mean = Arrays.stream(offsets).average().orElseThrow();
        double squares =
                Arrays.stream(offsets).map(x -> (x - mean) * (x - mean)).sum();
        Object[] values = Arrays.stream(offsets).mapToObj(x -> x + 1e9).toArray();
        assertThat((Double) single(bind("var_samp", SimpleType.DOUBLE), random, values))
                .isCloseTo(squares / (values.length - 1), within(1e-3));
        assertThat((Double) single(bind("stddev_pop", SimpleType.DOUBLE), random, values))
                .isCloseTo(Math.sqrt(squares / values.length), within(1e-3));
    }

    @Property(tries = 50, seed = "10")
    void overflowIsNeverLost(@ForAll Random random) {
        BigDecimal large = new BigDecimal("9".repeat(38)).multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
        Object[] values = Collections.nCopies(2 + random.nextInt(12), large).toArray();
        assertThat(single(bind("sum", WIDEST), random, large)).isEqualTo(large);
        assertThat(single(bind("sum", WIDEST), random, values)).isNull();
        assertThat(single(bind("avg", WIDEST), random, large)).isNull();
        assertThatThrownBy(() -> single(bind("sum", WIDEST, Mode.NEUTRAL), random, values))
                .hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
        assertThatThrownBy(() -> single(bind("sum", SimpleType.LONG, Mode.NEUTRAL), random, Long.MAX_VALUE, 1L))
                .hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
    }

    @Test
    void replacedStringsAreDropped() {
        Accumulator last = Aggregates.accumulator(bind("last", StringType.STRING));
        Scratch scratch = new Scratch();
        last.grow(1);
        for (int i = 0; i < 10_000; i++) {
            last.addAll(1, List.of(ConstantVector.of(StringType.STRING, Bytes.of("value " + i), 1)), scratch);
            scratch.release(0);
        }
        assertThat(Values.get(StringType.STRING, last.result(0, 1, scratch), 0)).isEqualTo(Bytes.of("value 9999"));
        assertThat(last.bytes()).isLessThan(10_000);
    }

    @Test
    void noNameIsDeclaredTwice() {
        assertThat(Aggregates.declarations().stream().flatMap(function -> function.names().stream()))
                .doesNotHaveDuplicates();
    }

    @Property(tries = 100, seed = "21")
    void listsKeepTheOrderOfRows(@ForAll Random random) {
        check(bind("collect_list", ORDERABLE.get(random.nextInt(ORDERABLE.size()))), random, AggregatesTest::present);
    }

    @Property(tries = 100, seed = "22")
    void setsHoldEachValueOnce(@ForAll Random random) {
        check(
                bind("collect_set", SimpleType.LONG),
                random,
                values -> present(values).stream().distinct().sorted().toList());
    }

    @Property(tries = 200, seed = "23")
    void theModeIsTheLeastOfTheMostFrequent(@ForAll Random random) {
        check(
                bind("mode", ORDERABLE.get(random.nextInt(ORDERABLE.size()))),
                random,
                values -> present(values).stream()
                        .min(Comparator.comparingInt((Object value) -> -Collections.frequency(values, value))
                                .thenComparing(Values::compare))
                        .orElse(null));
    }

    @Property(tries = 200, seed = "24")
    void mediansLieInTheMiddle(@ForAll Random random) {
        check(bind("median", SimpleType.DOUBLE), random, values -> {
            List<Double> sorted =
                    present(values).stream().map(Double.class::cast).sorted().toList();
            return sorted.isEmpty() ? null : (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        });
    }

    @Property(tries = 100, seed = "25")
    void approximatePercentilesOfFewValuesAreExact(@ForAll Random random) {
        double fraction = random.nextInt(9) / 8.0;
        List<Expression> arguments = List.of(
                new Expression.Input(0, SimpleType.DOUBLE, true), new Expression.Literal(SimpleType.DOUBLE, fraction));
        check(Aggregates.bind("percentile_approx", arguments, LENIENT), random, values -> {
            List<Object> sorted = present(values).stream().sorted().toList();
            return sorted.isEmpty() ? null : sorted.get(Math.max(0, (int) Math.ceil(fraction * sorted.size()) - 1));
        });
    }

    @Property(tries = 50, seed = "26")
    void bitsFoldInAnyOrder(@ForAll Random random) {
        check(
                bind("bit_xor", SimpleType.LONG),
                random,
                values -> present(values).stream()
                        .map(Long.class::cast)
                        .reduce((a, b) -> a ^ b)
                        .orElse(null));
    }

    private static AggregateCall bind(String name, DataType type) {
        return bind(name, type, LENIENT);
    }

    private static AggregateCall bind(String name, DataType type, Mode mode) {
        return Aggregates.bind(name, List.of(new Expression.Input(0, type, true)), mode);
    }

    private static Object single(AggregateCall call, Random random, Object... values) {
        return new Splits(call, 1, random)
                .run(Arrays.stream(values)
                        .map(value -> new Splits.Row(0, value))
                        .toList())
                .getFirst();
    }

    private static void check(AggregateCall call, Random random, Function<List<Object>, Object> oracle) {
        int groupCount = List.of(1, 3, 100).get(random.nextInt(3));
        double nullShare = List.of(0.0, 0.0, 0.3, 0.97).get(random.nextInt(4));
        int bits = 1 + random.nextInt(random.nextBoolean() ? 8 : 128);
        DataType type = call.arguments().getFirst().type();
        List<Splits.Row> rows = Stream.generate(() -> new Splits.Row(
                        random.nextInt(groupCount), random.nextDouble() < nullShare ? null : value(type, bits, random)))
                .limit(random.nextInt(600))
                .toList();
        List<Object> expected = IntStream.range(0, groupCount)
                .mapToObj(group -> oracle.apply(rows.stream()
                        .filter(row -> row.group() == group)
                        .map(Splits.Row::value)
                        .toList()))
                .toList();
        assertThat(new Splits(call, groupCount, random).run(rows)).isEqualTo(expected);
    }

    /// Numbers have at most `bits` bits. Doubles are small whole numbers, whose sums no order can change.
    private static Object value(DataType type, int bits, Random random) {
        BigInteger number = new BigInteger(bits, random).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
        boolean special = bits > 100 && random.nextBoolean();
        return switch (type) {
            case SimpleType.BOOLEAN -> random.nextBoolean();
            case SimpleType.INT -> Long.valueOf(number.intValue());
            case SimpleType.DOUBLE ->
                special
                        ? List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
                                .get(random.nextInt(3))
                        : Double.valueOf(number.shortValue());
            case DecimalType decimal ->
                new BigDecimal(number.remainder(BigInteger.TEN.pow(decimal.precision())), decimal.scale());
            case StringType _ -> Bytes.of(number.toString(36).replace('1', 'é'));
            case ArrayType array ->
                Stream.generate(() -> value(array.element(), bits, random))
                        .limit(random.nextInt(3))
                        .toList();
            case StructType struct ->
                struct.types().stream()
                        .map(member -> value(member, bits, random))
                        .toList();
            default -> special ? Long.MAX_VALUE + random.nextInt(2) : number.longValue();
        };
    }

    private static List<Object> present(List<Object> values) {
        return values.stream().filter(Objects::nonNull).toList();
    }

    private static BigDecimal total(List<Object> values) {
        return present(values).stream().map(BigDecimal.class::cast).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
