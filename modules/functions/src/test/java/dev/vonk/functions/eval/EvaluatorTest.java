package dev.vonk.functions.eval;

import static dev.vonk.functions.Evaluation.LEGACY;
import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Evaluation;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static final Input A = input(0, SimpleType.LONG);
    private static final Input B = input(1, SimpleType.LONG);
    private static final List<Long> NUMBERS = List.of(0L, 1L, 2L, -3L, 7L);

    /// An expression, with what it gives for a row.
    record Sample(Expression expression, Function<List<Object>, Object> oracle) {}

    private static Sample number(Random random, int depth) {
        int kind = random.nextInt(depth == 0 ? 3 : 7);
        if (kind < 2) {
            return new Sample(kind == 0 ? A : B, row -> row.get(kind));
        } else if (kind == 2) {
            Long constant = NUMBERS.get(random.nextInt(NUMBERS.size()));
            return new Sample(new Expression.Literal(SimpleType.LONG, constant), _ -> constant);
        }
        Sample x = number(random, depth - 1);
        Sample y = number(random, depth - 1);
        Sample test = truth(random, depth - 1);
        return switch (kind) {
            case 3 -> new Sample(call(LEGACY, "+", x.expression, y.expression), both(x, y, Long::sum));
            case 4 ->
                new Sample(
                        call("coalesce", x.expression, y.expression),
                        row -> (x.oracle.apply(row) != null ? x : y).oracle.apply(row));
            case 5 ->
                new Sample(
                        call("if", test.expression, x.expression, y.expression),
                        row -> (Boolean.TRUE.equals(test.oracle.apply(row)) ? x : y).oracle.apply(row));
            // The division would fail on any row that the guard should have kept from it.
            default ->
                new Sample(
                        call("when", call("=", y.expression, 0), null, call("div", x.expression, y.expression)),
                        both(x, y, (a, b) -> b == 0 ? null : (Object) (a / b)));
        };
    }

    private static Sample truth(Random random, int depth) {
        int kind = random.nextInt(depth == 0 ? 5 : 8);
        if (kind < 5) {
            Sample x = number(random, depth);
            Sample y = number(random, depth);
            return switch (kind) {
                case 0 -> new Sample(call("<", x.expression, y.expression), both(x, y, (a, b) -> a < b));
                case 1 -> new Sample(call("isnull", x.expression), row -> x.oracle.apply(row) == null);
                case 2 ->
                    new Sample(
                            call("in", x.expression, 1, 7, null), both(x, x, (a, _) -> a == 1 || a == 7 ? true : null));
                case 3 -> new Sample(call("in", x.expression, y.expression), both(x, y, Long::equals));
                default ->
                    new Sample(
                            call("<=>", x.expression, y.expression),
                            row -> Objects.equals(x.oracle.apply(row), y.oracle.apply(row)));
            };
        }
        Sample p = truth(random, depth - 1);
        Sample q = truth(random, depth - 1);
        if (kind == 5) {
            return new Sample(
                    call("not", p.expression),
                    row -> p.oracle.apply(row) instanceof Boolean value ? (Object) !value : null);
        }
        Boolean deciding = kind == 6;
        return new Sample(call(deciding ? "or" : "and", p.expression, q.expression), row -> {
            List<Object> terms = Arrays.asList(p.oracle.apply(row), q.oracle.apply(row));
            return terms.contains(deciding) ? deciding : terms.contains(null) ? null : (Object) !deciding;
        });
    }

    private static Function<List<Object>, Object> both(Sample x, Sample y, BiFunction<Long, Long, Object> oracle) {
        return row -> x.oracle.apply(row) instanceof Long a && y.oracle.apply(row) instanceof Long b
                ? oracle.apply(a, b)
                : null;
    }

    @Property(tries = 600, seed = "9")
    void rangesOfConstantsFollowSparksOrder(@ForAll Random random, @ForAll boolean floating) {
        DataType type = floating ? SimpleType.DOUBLE : SimpleType.LONG;
        List<Object> values = floating
                ? List.of(
                        0.0,
                        -0.0,
                        1.5,
                        -1.5,
                        Double.MIN_VALUE,
                        Double.NaN,
                        Double.NEGATIVE_INFINITY,
                        Double.POSITIVE_INFINITY)
                : List.of(0L, 1L, -1L, Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE - 1, Long.MAX_VALUE);
        Object low = values.get(random.nextInt(values.size()));
        Object high = values.get(random.nextInt(values.size()));
        int lowMargin = random.nextInt(2);
        int highMargin = random.nextInt(2);
        Input column = input(0, type);
        Evaluation.check(
                call(
                        "and",
                        call(lowMargin == 0 ? ">=" : ">", column, low),
                        call(highMargin == 0 ? ">=" : ">", high, column)),
                List.of(type),
                List.of(values),
                random.nextLong(),
                Evaluation.strict(row -> Values.compare(row.getFirst(), low) >= lowMargin
                        && Values.compare(high, row.getFirst()) >= highMargin));
    }

    @Test
    void aNanWithItsSignSetIsTheGreatestToo() {
        long[] bits = {-1L, Double.doubleToLongBits(-2.0), Double.doubleToLongBits(3.0)};
        Selection passed = Evaluator.of(call(">", input(0, SimpleType.DOUBLE), 1.0), 0)
                .select(new Batch(List.of(new LongVector(bits, null, 3)), 3), Selection.all(3), new Scratch());
        assertThat(Arrays.copyOf(passed.rows(), passed.count())).containsExactly(0, 2);
    }

    @Property(tries = 800, seed = "1")
    void randomExpressionsAgreeWithAnInterpreter(@ForAll long seed) {
        Random random = new Random(seed);
        Sample sample = random.nextBoolean() ? truth(random, random.nextInt(4)) : number(random, random.nextInt(4));
        check(
                sample.expression,
                List.of(SimpleType.LONG, SimpleType.LONG),
                List.of(NUMBERS, NUMBERS),
                seed,
                sample.oracle);
    }

    private static Batch longs(Long... values) {
        return new Batch(List.of(Values.toVector(SimpleType.LONG, Arrays.asList(values))), values.length);
    }

    private static List<Object> values(Vector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Values.get(SimpleType.LONG, vector, row))
                .toList();
    }

    @Test
    void aProjectionSharesButNeverHoists() {
        Expression next = call("+", A, 1);
        Expression guarded = call("div", 6L, A);
        Evaluator.Projection projection = Evaluator.ofAll(
                List.of(
                        next,
                        next,
                        call("if", call(">", A, 0), guarded, next),
                        call("if", call("<", A, 0), guarded, 0L)),
                0);
        assertThat(values(projection.evaluate(longs(5L), new Scratch()).column(0)))
                .containsExactly(6L);
        Batch result = projection.evaluate(longs(0L, 2L, -3L), new Scratch());
        assertThat(result.column(1)).isSameAs(result.column(0));
        assertThat(values(result.column(2))).containsExactly(1L, 3L, -2L);
        assertThat(values(result.column(3))).containsExactly(0L, 0L, -2L);
    }

    @Test
    void aDictionaryIsEvaluatedOnceItHasPaidForItself() {
        FlatVector entries = Values.toVector(
                SimpleType.LONG,
                java.util.stream.LongStream.range(0, 5000).boxed().toList());
        Batch batch = new Batch(List.of(new DictionaryVector(entries, new int[] {4999, 7}, 2)), 2);
        Evaluator evaluator = Evaluator.of(call("%", A, 1000L), 0);
        Scratch scratch = new Scratch();
        List<Vector> results = Stream.generate(() -> evaluator.evaluate(batch, Selection.all(2), scratch))
                .limit(400)
                .toList();
        assertThat(results.getFirst()).isInstanceOf(LongVector.class);
        scratch.release(0);
        assertThat(values(results.getLast())).containsExactly(999L, 7L);
        assertThat(Vectors.entries(results.getLast())).isSameAs(Vectors.entries(results.get(398)));
    }

    @Test
    void aFailingFunctionNeverSeesUnusedEntries() {
        Batch batch = new Batch(
                List.of(new DictionaryVector((FlatVector) longs(0L, 2L).column(0), new int[] {1, 1, 1}, 3)), 3);
        assertThat(values(Evaluator.of(call("div", 6L, A), 0).evaluate(batch, Selection.all(3), new Scratch())))
                .containsExactly(3L, 3L, 3L);
    }
}
