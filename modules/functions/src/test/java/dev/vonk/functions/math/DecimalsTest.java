package dev.vonk.functions.math;

import static dev.vonk.functions.Evaluation.ANSI;
import static dev.vonk.functions.Evaluation.LEGACY;
import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.cast;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.shown;
import static dev.vonk.functions.Evaluation.strict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    record Sample(DecimalType type, List<BigDecimal> values) {}

    @Provide
    Arbitrary<Sample> samples() {
        return Arbitraries.longs().map(seed -> {
            Random random = new Random(seed);
            int precision = random.nextInt(3) == 0 ? 38 : 1 + random.nextInt(38);
            DecimalType type = new DecimalType(precision, random.nextInt(precision + 1));
            BigInteger limit = BigInteger.TEN.pow(random.nextBoolean() ? precision : Math.min(precision, 9));
            List<BigDecimal> values = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                BigInteger digits = switch (random.nextInt(8)) {
                    case 0 -> limit.subtract(BigInteger.ONE);
                    case 1 -> BigInteger.ONE.shiftLeft(63);
                    case 2 -> BigInteger.TEN.pow(random.nextInt(38)).multiply(BigInteger.valueOf(5));
                    default -> new BigInteger(random.nextInt(128), random);
                };
                BigDecimal value = new BigDecimal(digits.mod(limit), type.scale());
                values.add(random.nextBoolean() ? value : value.negate());
            }
            return new Sample(type, values);
        });
    }

    private static BigDecimal fitted(BigDecimal exact, DataType target) {
        DecimalType type = (DecimalType) target;
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.signum() != 0 && rounded.precision() > type.precision() ? null : rounded;
    }

    @Property(tries = 400, seed = "1")
    void arithmeticIsExactOrNull(@ForAll("samples") Sample left, @ForAll("samples") Sample right, @ForAll long seed) {
        Map<String, BinaryOperator<BigDecimal>> oracles = Map.of(
                "+",
                BigDecimal::add,
                "-",
                BigDecimal::subtract,
                "*",
                BigDecimal::multiply,
                "/",
                (a, b) -> b.signum() == 0 ? null : a.divide(b, 39, RoundingMode.DOWN),
                "%",
                (a, b) -> b.signum() == 0 ? null : a.remainder(b),
                "pmod",
                (a, b) -> b.signum() == 0
                        ? null
                        : a.remainder(b).signum() < 0 ? a.remainder(b).add(b).remainder(b) : a.remainder(b));
        oracles.forEach((name, oracle) -> {
            Expression call = call(LEGACY, name, input(0, left.type), input(1, right.type));
            check(call, List.of(left.type, right.type), List.of(left.values, right.values), seed, strict(row -> {
                BigDecimal exact = oracle.apply((BigDecimal) row.get(0), (BigDecimal) row.get(1));
                return exact == null ? null : fitted(exact, call.type());
            }));
        });
    }

    @Property(tries = 300, seed = "2")
    void castsRoundHalfUp(@ForAll("samples") Sample from, @ForAll("samples") Sample to, @ForAll long seed) {
        Input column = input(0, from.type);
        Map<Expression, Function<BigDecimal, Object>> oracles = Map.of(
                Functions.tryCast(column, to.type, ANSI), value -> fitted(value, to.type),
                Functions.tryCast(cast(column, StringType.STRING), to.type, ANSI), value -> fitted(value, to.type),
                Functions.tryCast(cast(column, SimpleType.DOUBLE), to.type, ANSI),
                        value -> fitted(BigDecimal.valueOf(value.doubleValue()), to.type),
                Functions.cast(column, SimpleType.INT, LEGACY), value -> (long) value.intValue(),
                cast(column, StringType.STRING), value -> Bytes.of(value.toPlainString()));
        oracles.forEach((cast, oracle) -> check(
                cast,
                List.of(from.type),
                List.of(from.values),
                seed,
                strict(row -> oracle.apply((BigDecimal) row.get(0)))));
    }

    @Property(tries = 200, seed = "3")
    void comparisonsFollowTheValues(
            @ForAll("samples") Sample left, @ForAll("samples") Sample right, @ForAll long seed) {
        DecimalType common = DecimalTypes.wider(left.type, right.type);
        Expression less = call("<", input(0, left.type), input(1, right.type));
        check(
                less,
                List.of(left.type, right.type),
                List.of(left.values, right.values),
                seed,
                strict(row -> fitted((BigDecimal) row.get(0), common).compareTo(fitted((BigDecimal) row.get(1), common))
                        < 0));
    }

    @Property(tries = 200, seed = "4")
    void roundingFollowsItsMode(@ForAll("samples") Sample sample, @ForAll long seed) {
        int places = new Random(seed).nextInt(-3, sample.type.scale() + 2);
        Input column = input(0, sample.type);
        Map.of(
                        "round",
                        RoundingMode.HALF_UP,
                        "bround",
                        RoundingMode.HALF_EVEN,
                        "floor",
                        RoundingMode.FLOOR,
                        "ceil",
                        RoundingMode.CEILING)
                .forEach((name, mode) -> {
                    Expression call = call(name, column, places);
                    if (!Expressions.canFail(call)) {
                        check(
                                call,
                                List.of(sample.type),
                                List.of(sample.values),
                                seed,
                                strict(row -> fitted(((BigDecimal) row.get(0)).setScale(places, mode), call.type())));
                    }
                });
        check(
                call("round", cast(column, SimpleType.DOUBLE), places),
                List.of(sample.type),
                List.of(sample.values),
                seed,
                strict(row -> BigDecimal.valueOf(((BigDecimal) row.get(0)).doubleValue())
                        .setScale(places, RoundingMode.HALF_UP)
                        .doubleValue()));
    }

    @Test
    void resultTypesAreSparks() {
        Input price = input(0, new DecimalType(15, 2));
        Expression discounted = call("*", price, call("-", 1, price));
        Expression charged = call("*", discounted, call("+", 1, price));
        assertThat(discounted.type()).isEqualTo(new DecimalType(32, 4));
        assertThat(Expressions.canFail(discounted)).isFalse();
        assertThat(charged.type()).isEqualTo(new DecimalType(38, 6));
        assertThat(Expressions.canFail(charged)).isTrue();
        assertThat(call("/", price, price).type()).isEqualTo(new DecimalType(33, 18));
    }

    @Test
    void overflowIsAnError() {
        BigDecimal largest = new BigDecimal("9".repeat(38));
        assertThat(shown(call("+", largest, 1))).isEqualTo("NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION");
        assertThat(shown(call("/", largest, 0))).isEqualTo("DIVIDE_BY_ZERO");
    }
}
