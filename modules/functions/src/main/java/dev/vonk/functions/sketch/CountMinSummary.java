package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.aggregate.AggregateFunction;
import dev.vonk.functions.aggregate.Binding;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.functions.hash.HashAlgorithm;
import dev.vonk.plan.expression.AggregateCall;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/// A count-min sketch, with the hashes and the bytes that Spark's `CountMinSketch.readFrom` expects.
public final class CountMinSummary implements Summary {
    public static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("count_min_sketch"),
            "A sketch of how often each value occurs, for a relative error, a confidence and a seed.",
            "SELECT length(count_min_sketch(x, 0.25d, 0.5d, 7)) FROM VALUES (4), (9) AS t(x)",
            "92",
            CountMinSummary::bind,
            call -> new Summaries(call, () -> new CountMinSummary(call))));

    private static final int VERSION = 1;
    private static final int HEADER = 20;
    private static final int MOST_COUNTERS = 1 << 27;

    private final int width;
    private final long[] multipliers;
    private final long[] counters;
    private long total;

    private CountMinSummary(AggregateCall call) {
        width = (int) width((Double) call.parameter(0));
        multipliers = new long[(int) depth((Double) call.parameter(1))];
        Random random = new Random(((Long) call.parameter(2)).intValue());
        Arrays.setAll(multipliers, _ -> random.nextInt(Integer.MAX_VALUE));
        counters = new long[width * multipliers.length];
    }

    private static double width(double error) {
        return Math.ceil(2 / error);
    }

    private static double depth(double confidence) {
        return Math.ceil(-Math.log1p(-confidence) / Math.log(2));
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(4, 4);
        if (!use.type(0).isIntegral() && !Sketches.isBytes(use.type(0))) {
            throw use.wrongType(0, "an integer, a string or binary");
        }
        for (int i = 1; i <= 3; i++) {
            if (i < 3
                    ? use.type(i) != SimpleType.DOUBLE
                    : use.type(i) != SimpleType.INT && use.type(i) != SimpleType.LONG) {
                throw use.wrongType(i, i < 3 ? "DOUBLE" : "INT or BIGINT");
            }
        }
        AggregateCall call = Sketches.call(
                use,
                use.arguments().getFirst(),
                use.required(1, SimpleType.DOUBLE),
                use.required(2, SimpleType.DOUBLE),
                use.required(3, SimpleType.LONG));
        double error = (Double) call.parameter(0);
        double confidence = (Double) call.parameter(1);
        if (!(confidence > 0 && confidence < 1)) {
            throw use.mismatch("VALUE_OUT_OF_RANGE", 2, "must be between 0 and 1, not " + confidence);
        } else if (!(error > 0 && width(error) >= 1 && width(error) * depth(confidence) <= MOST_COUNTERS)) {
            throw use.mismatch("VALUE_OUT_OF_RANGE", 1, "must be positive, and keep the sketch under 1 GB");
        }
        return call;
    }

    @Override
    public void add(FlatVector values, int row) {
        total++;
        if (values instanceof BytesVector bytes) {
            int start = bytes.starts()[row];
            int first = (int) HashAlgorithm.MURMUR3.ofBytes(bytes.data(), start, bytes.lengths()[row], 0);
            int second = (int) HashAlgorithm.MURMUR3.ofBytes(bytes.data(), start, bytes.lengths()[row], first);
            for (int line = 0; line < multipliers.length; line++) {
                counters[line * width + Math.abs((first + line * second) % width)]++;
            }
            return;
        }
        for (int line = 0; line < multipliers.length; line++) {
            long product = multipliers[line] * ((LongVector) values).values()[row];
            counters[line * width + (int) ((product + (product >> 32)) & Integer.MAX_VALUE) % width]++;
        }
    }

    @Override
    public void merge(byte[] state) {
        ByteBuffer other = ByteBuffer.wrap(state);
        total += other.getLong(Integer.BYTES);
        for (int i = 0; i < counters.length; i++) {
            counters[i] += other.getLong(HEADER + 8 * (multipliers.length + i));
        }
    }

    @Override
    public byte[] state() {
        ByteBuffer state = ByteBuffer.allocate((int) bytes());
        state.putInt(VERSION).putLong(total).putInt(multipliers.length).putInt(width);
        state.asLongBuffer().put(multipliers).put(counters);
        return state.array();
    }

    @Override
    public Object result() {
        return new Bytes(state());
    }

    @Override
    public long bytes() {
        return HEADER + 8L * (multipliers.length + counters.length);
    }
}
