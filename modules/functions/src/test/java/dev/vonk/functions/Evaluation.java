package dev.vonk.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Builds expressions and runs them, for the tests.
public final class Evaluation {
    public static final Mode ANSI = new Mode(true, ZoneId.of("America/Los_Angeles"));
    public static final Mode LEGACY = new Mode(false, ANSI.timeZone());

    private Evaluation() {}

    /// Arguments that are not expressions become literals.
    public static Expression call(Mode mode, String name, Object... arguments) {
        return Functions.bind(name, Arrays.stream(arguments).map(Evaluation::of).toList(), mode);
    }

    public static Expression call(String name, Object... arguments) {
        return call(ANSI, name, arguments);
    }

    public static Expression cast(Object value, DataType type) {
        return Functions.cast(of(value), type, ANSI);
    }

    public static Expression of(Object value) {
        return switch (value) {
            case null -> new Literal(SimpleType.NULL, null);
            case Expression expression -> expression;
            case Boolean truth -> new Literal(SimpleType.BOOLEAN, truth);
            case Integer number -> Constants.integer(number);
            case Long number -> new Literal(SimpleType.LONG, number);
            case Double number -> new Literal(SimpleType.DOUBLE, number);
            case BigDecimal number -> new Literal(DecimalType.of(number), number);
            case LocalDate date -> new Literal(SimpleType.DATE, date.toEpochDay());
            default -> Constants.string((String) value);
        };
    }

    /// A constant expression's value as `show` prints it, or the condition that it fails with.
    public static String shown(Supplier<Expression> expression) {
        try {
            return Evaluator.constant(call("to_pretty_string", expression.get()))
                    .toString();
        } catch (VonkException e) {
            return e.condition();
        }
    }

    public static String shown(Expression expression) {
        return shown(() -> expression);
    }

    public static Input input(int position, DataType type) {
        return new Input(position, type, true);
    }

    /// Checks an expression over columns against an oracle for one row, in random encodings and selections.
    public static void check(
            Expression expression,
            List<DataType> types,
            List<? extends List<?>> columns,
            long seed,
            Function<List<Object>, Object> oracle) {
        Random random = new Random(seed);
        Evaluator evaluator = Evaluator.of(expression, 0);
        Scratch scratch = new Scratch();
        List<FlatVector> pools = IntStream.range(0, types.size())
                .mapToObj(c -> {
                    List<Object> pool = new ArrayList<>(columns.get(c));
                    if (random.nextBoolean()) {
                        pool.add(null);
                    }
                    return withGarbage(Values.toVector(types.get(c), pool), random);
                })
                .toList();
        for (int round = 0; round < 4; round++) {
            long mark = scratch.mark();
            int size = 1 + random.nextInt(130);
            Batch batch = new Batch(
                    pools.stream()
                            .map(pool -> draw(pool, size, random, scratch))
                            .toList(),
                    size);
            int keepOneIn = 1 + random.nextInt(3);
            int[] rows = IntStream.range(0, size)
                    .filter(_ -> random.nextInt(keepOneIn) == 0)
                    .toArray();
            Selection selection = new Selection(rows, rows.length);
            Vector results = evaluator.evaluate(batch, selection, scratch);
            assertThat(results.size()).isEqualTo(rows.length);
            List<Integer> passing = new ArrayList<>();
            for (int i = 0; i < rows.length; i++) {
                List<Object> row = new ArrayList<>();
                for (int c = 0; c < types.size(); c++) {
                    row.add(Values.get(types.get(c), batch.column(c), rows[i]));
                }
                Object expected = oracle.apply(row);
                assertThat(Values.get(expression.type(), results, i))
                        .as("%s", row)
                        .isEqualTo(expected);
                if (Boolean.TRUE.equals(expected)) {
                    passing.add(rows[i]);
                }
            }
            if (expression.type() == SimpleType.BOOLEAN) {
                Selection selected = evaluator.select(batch, selection, scratch);
                assertThat(Arrays.stream(selected.rows(), 0, selected.count())
                                .boxed()
                                .toList())
                        .isEqualTo(passing);
            }
            scratch.release(mark);
        }
    }

    /// An oracle that gives null for a row with a null.
    public static Function<List<Object>, Object> strict(Function<List<Object>, Object> oracle) {
        return row -> row.contains(null) ? null : oracle.apply(row);
    }

    private static FlatVector withGarbage(FlatVector pool, Random random) {
        if (pool instanceof LongVector longs && pool.isNull(pool.size() - 1)) {
            longs.values()[pool.size() - 1] = random.nextLong();
        }
        return pool;
    }

    private static Vector draw(FlatVector pool, int size, Random random, Scratch scratch) {
        int[] ids = random.ints(size, 0, pool.size()).toArray();
        return switch (random.nextInt(4)) {
            case 0 -> new ConstantVector(pool.take(ids, 1, scratch), size);
            case 1 -> new DictionaryVector(pool, ids, size);
            default -> pool.take(ids, size, scratch);
        };
    }
}
