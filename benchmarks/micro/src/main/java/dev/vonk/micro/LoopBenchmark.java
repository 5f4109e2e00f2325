package dev.vonk.micro;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.LongBinaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/// One operation over two columns, in three kinds of loop: generated and run by the evaluator, written by hand, and
/// one loop that all operations share through a lambda.
@State(Scope.Thread)
public class LoopBenchmark {
    private static final int ROWS = 2048;
    private static final int BATCHES = 2000;

    public enum Operation {
        ADD_DOUBLES,
        ADD_CHECKED,
        LESS,
        MULTIPLY_DECIMALS
    }

    public enum Way {
        GENERATED,
        BY_HAND,
        SHARED_LAMBDA
    }

    @Param
    public Way way = Way.GENERATED;

    private final Random random = new Random(1);
    private final long[] leftIntegers = random.longs(ROWS, 0, 1_000_000).toArray();
    private final long[] rightIntegers = random.longs(ROWS, 0, 1_000_000).toArray();
    private final long[] doubles =
            random.doubles(ROWS).mapToLong(Double::doubleToLongBits).toArray();
    private final long[] results = new long[ROWS];
    private final Scratch scratch = new Scratch();

    @State(Scope.Thread)
    public static class Warm {
        @Param
        public Operation operation = Operation.LESS;

        /// A process that has run for a while has met every operation.
        @Setup
        public void meetAll(LoopBenchmark benchmark) {
            benchmark.cold();
        }
    }

    /// Nanoseconds for each row.
    @Benchmark
    @OperationsPerInvocation(ROWS * BATCHES)
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    @Fork(1)
    @Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
    @Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
    public long warm(Warm state) {
        return run(state.operation);
    }

    /// Each operation over four million rows in a fresh JVM, with binding and generating its loop.
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    @Fork(3)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public long cold() {
        long check = 0;
        for (Operation operation : Operation.values()) {
            check += run(operation);
        }
        return check;
    }

    private long run(Operation operation) {
        long[] left = operation == Operation.ADD_DOUBLES ? doubles : leftIntegers;
        long[] right = operation == Operation.ADD_DOUBLES ? doubles : rightIntegers;
        if (way == Way.GENERATED) {
            return generated(operation, left, right);
        }
        long check = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            if (way == Way.BY_HAND) {
                byHand(operation, left, right, results);
            } else {
                shared(lambda(operation), left, right, results);
            }
            check += results[batch];
        }
        return check;
    }

    private long generated(Operation operation, long[] left, long[] right) {
        Evaluator evaluator = Evaluator.of(
                switch (operation) {
                    case ADD_DOUBLES -> call("+", SimpleType.DOUBLE);
                    case ADD_CHECKED -> call("+", SimpleType.LONG);
                    case LESS -> call("<", SimpleType.LONG);
                    case MULTIPLY_DECIMALS -> call("*", new DecimalType(15, 2));
                },
                0);
        Batch columns = new Batch(List.of(new LongVector(left, null, ROWS), new LongVector(right, null, ROWS)), ROWS);
        long check = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            long mark = scratch.mark();
            check += ((LongVector) evaluator.evaluate(columns, Selection.all(ROWS), scratch)).values()[batch];
            scratch.release(mark);
        }
        return check;
    }

    private static Expression call(String name, DataType type) {
        return Functions.bind(
                name,
                List.of(new Expression.Input(0, type, false), new Expression.Input(1, type, false)),
                dev.vonk.plan.expression.Mode.NEUTRAL);
    }

    private static LongBinaryOperator lambda(Operation operation) {
        return switch (operation) {
            case ADD_DOUBLES -> LoopBenchmark::addBits;
            case ADD_CHECKED -> Math::addExact;
            case LESS -> (a, b) -> a < b ? 1 : 0;
            case MULTIPLY_DECIMALS -> Math::multiplyExact;
        };
    }

    private static void shared(LongBinaryOperator operation, long[] left, long[] right, long[] results) {
        for (int i = 0; i < ROWS; i++) {
            results[i] = operation.applyAsLong(left[i], right[i]);
        }
    }

    private static void byHand(Operation operation, long[] left, long[] right, long[] results) {
        switch (operation) {
            case ADD_DOUBLES -> addDoubles(left, right, results);
            case ADD_CHECKED -> addChecked(left, right, results);
            case LESS -> less(left, right, results);
            case MULTIPLY_DECIMALS -> multiplyChecked(left, right, results);
        }
    }

    private static void addDoubles(long[] left, long[] right, long[] results) {
        for (int i = 0; i < ROWS; i++) {
            results[i] = addBits(left[i], right[i]);
        }
    }

    private static void addChecked(long[] left, long[] right, long[] results) {
        for (int i = 0; i < ROWS; i++) {
            results[i] = Math.addExact(left[i], right[i]);
        }
    }

    private static void less(long[] left, long[] right, long[] results) {
        for (int i = 0; i < ROWS; i++) {
            results[i] = left[i] < right[i] ? 1 : 0;
        }
    }

    private static void multiplyChecked(long[] left, long[] right, long[] results) {
        for (int i = 0; i < ROWS; i++) {
            results[i] = Math.multiplyExact(left[i], right[i]);
        }
    }

    private static long addBits(long left, long right) {
        return Double.doubleToRawLongBits(Double.longBitsToDouble(left) + Double.longBitsToDouble(right));
    }
}
