package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// Variances and standard deviations, by Welford's update and Chan's merge. Unlike a sum of squares, these lose no
/// digits when the values are large and close together.
final class Variance extends ValueAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            declare(List.of("var_samp", "variance"), "The variance of a sample.", "32.0", 1, false),
            declare(List.of("var_pop"), "The variance of a whole population.", "16.0", 0, false),
            declare(
                    List.of("stddev_samp", "stddev", "std"),
                    "The standard deviation of a sample.",
                    "5.656854249492381",
                    1,
                    true),
            declare(List.of("stddev_pop"), "The standard deviation of a whole population.", "4.0", 0, true));

    // A group's three numbers lie side by side, so a row touches one cache line.
    private static final int COUNT = 0;
    private static final int MEAN = 1;
    private static final int SQUARED_DEVIATIONS = 2;
    private static final int WIDTH = 3;

    private final int degreesLost;
    private final boolean takesRoot;
    private double[] cells = new double[0];
    private int groupCount;

    private Variance(int degreesLost, boolean takesRoot) {
        this.degreesLost = degreesLost;
        this.takesRoot = takesRoot;
    }

    private static AggregateFunction declare(
            List<String> names, String description, String exampleResult, int degreesLost, boolean takesRoot) {
        return new AggregateFunction(
                names,
                description,
                "SELECT " + names.getFirst() + "(x) FROM VALUES (1), (NULL), (9) AS t(x)",
                exampleResult,
                Variance::bind,
                _ -> new Variance(degreesLost, takesRoot));
    }

    private static AggregateCall bind(Binding use) {
        Expression value = use.number();
        return use.call(
                value.type() == SimpleType.DOUBLE ? value : Functions.cast(value, SimpleType.DOUBLE, use.mode()),
                SimpleType.DOUBLE);
    }

    @Override
    public List<DataType> stateTypes() {
        return Collections.nCopies(WIDTH, SimpleType.DOUBLE);
    }

    @Override
    public void grow(int count) {
        groupCount = Math.max(groupCount, count);
        int needed = Math.multiplyExact(WIDTH, count);
        if (needed > cells.length) {
            cells = Arrays.copyOf(cells, Groups.capacity(cells.length, needed));
        }
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        long[] bits = ((LongVector) values).values();
        for (int i = 0, rows = values.size(); i < rows; i++) {
            int at = WIDTH * groups[i];
            cells[at + COUNT]++;
            double distance = Double.longBitsToDouble(bits[i]) - cells[at + MEAN];
            double step = distance / cells[at + COUNT];
            cells[at + MEAN] += step;
            cells[at + SQUARED_DEVIATIONS] += distance * (distance - step);
        }
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        long[] counts = Groups.longs(state.get(COUNT), scratch);
        long[] means = Groups.longs(state.get(MEAN), scratch);
        long[] deviations = Groups.longs(state.get(SQUARED_DEVIATIONS), scratch);
        for (int i = 0; i < rows; i++) {
            int at = WIDTH * groups[i];
            double before = cells[at + COUNT];
            double more = Double.longBitsToDouble(counts[i]);
            if (more > 0) {
                double distance = Double.longBitsToDouble(means[i]) - cells[at + MEAN];
                double step = distance / (before + more);
                double between = before == 0 ? 0 : distance * step * before * more;
                cells[at + COUNT] = before + more;
                cells[at + MEAN] += step * more;
                cells[at + SQUARED_DEVIATIONS] =
                        cells[at + SQUARED_DEVIATIONS] + Double.longBitsToDouble(deviations[i]) + between;
            }
        }
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        List<Vector> state = new ArrayList<>();
        for (int member = 0; member < WIDTH; member++) {
            long[] bits = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                bits[i] = Double.doubleToRawLongBits(cells[WIDTH * (from + i) + member]);
            }
            state.add(new LongVector(bits, null, count));
        }
        return state;
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        long[] bits = scratch.longs(count);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            int at = WIDTH * (from + i);
            double degrees = cells[at + COUNT] - degreesLost;
            double variance = cells[at + SQUARED_DEVIATIONS] / degrees;
            bits[i] = Double.doubleToRawLongBits(takesRoot ? Math.sqrt(variance) : variance);
            if (degrees <= 0) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return new LongVector(bits, nulls, count);
    }

    @Override
    public void clear() {
        Arrays.fill(cells, 0, WIDTH * groupCount, 0);
        groupCount = 0;
    }

    @Override
    public long bytes() {
        return 8L * cells.length;
    }
}
