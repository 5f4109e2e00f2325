package dev.vonk.functions.aggregate;

import dev.vonk.data.Values;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.function.Accumulator;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/// Ben-Haim and Tom-Tov's streaming histogram: each new value is a bin, and the two closest bins then become one.
final class Histogram implements Summary {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("histogram_numeric"),
            "At most so many bins that follow the distribution, each as its centre `x` and its height `y`.",
            "SELECT histogram_numeric(x, 2) FROM VALUES (1), (3), (NULL), (20) AS t(x)",
            "[{2, 2.0}, {20, 1.0}]",
            Histogram::bind,
            Histogram::accumulator));

    /// Spark's seed for choosing among pairs that are equally close.
    private static final long SEED = 31183;

    private final AsDouble form;
    private final long mostBins;
    private final Random ties = new Random(SEED);
    private double[] centres = new double[4];
    private double[] heights = new double[4];
    private int size;

    private Histogram(AsDouble form, long mostBins) {
        this.form = form;
        this.mostBins = mostBins;
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(2, 2);
        Expression value = AsDouble.bind(use);
        Literal bins = use.required(1, SimpleType.INT);
        if (bins.value() instanceof Long count && count < 2) {
            throw use.mismatch("VALUE_OUT_OF_RANGE", 1, "must be at least 2, not " + count);
        }
        StructType bin = new StructType(
                List.of(new Field("x", AsDouble.resultType(use), true), new Field("y", SimpleType.DOUBLE, true)));
        return use.call(List.of(value), List.of(bins), new ArrayType(bin, true), true, true);
    }

    private static Accumulator accumulator(AggregateCall call) {
        AsDouble form = new AsDouble(
                ((StructType) Values.elementType(call.type())).types().getFirst());
        return new Summaries(call, () -> new Histogram(form, (Long) call.parameter(0)));
    }

    @Override
    public void add(FlatVector values, int row) {
        double value = form.read(values, row);
        int found = Arrays.binarySearch(centres, 0, size, value);
        if (found >= 0) {
            heights[found]++;
        } else {
            insert(~found, value, 1);
            trim();
        }
    }

    private void insert(int position, double centre, double height) {
        if (size == centres.length) {
            centres = Arrays.copyOf(centres, 2 * size);
            heights = Arrays.copyOf(heights, 2 * size);
        }
        System.arraycopy(centres, position, centres, position + 1, size - position);
        System.arraycopy(heights, position, heights, position + 1, size - position);
        centres[position] = centre;
        heights[position] = height;
        size++;
    }

    private void trim() {
        while (size > mostBins) {
            int left = closestPair();
            double height = heights[left] + heights[left + 1];
            centres[left] = centres[left] * (heights[left] / height) + centres[left + 1] / height * heights[left + 1];
            heights[left] = height;
            size--;
            System.arraycopy(centres, left + 2, centres, left + 1, size - left - 1);
            System.arraycopy(heights, left + 2, heights, left + 1, size - left - 1);
        }
    }

    private int closestPair() {
        int closest = 0;
        for (int i = 1, tied = 1; i < size - 1; i++) {
            double least = centres[closest + 1] - centres[closest];
            double distance = centres[i + 1] - centres[i];
            if (distance < least) {
                closest = i;
                tied = 1;
            } else if (distance == least && ties.nextDouble() <= 1.0 / ++tied) {
                closest = i;
            }
        }
        return closest;
    }

    @Override
    public void merge(byte[] state) {
        ByteBuffer bins = ByteBuffer.wrap(state);
        for (int position = 0; bins.hasRemaining(); ) {
            double centre = bins.getDouble();
            while (position < size && Double.compare(centres[position], centre) <= 0) {
                position++;
            }
            insert(position, centre, bins.getDouble());
        }
        trim();
    }

    @Override
    public byte[] state() {
        ByteBuffer bins = ByteBuffer.allocate(16 * size);
        for (int i = 0; i < size; i++) {
            bins.putDouble(centres[i]).putDouble(heights[i]);
        }
        return bins.array();
    }

    @Override
    public @Nullable Object result() {
        List<Object> bins = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            bins.add(List.of(form.boxed(centres[i]), heights[i]));
        }
        return size == 0 ? null : bins;
    }

    @Override
    public long bytes() {
        return 16L * centres.length;
    }
}
