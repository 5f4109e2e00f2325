package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.plan.expression.AggregateCall;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllLongsSketch;
import org.apache.datasketches.kll.KllSketch;
import org.jspecify.annotations.Nullable;

/// A KLL sketch of values, or a union of such sketches. A function's name ends in the type of its values.
final class KllSummary implements Summary {
    private final String function;
    /// Absent in a union with no size of its own, until the first sketch gives it one.
    private @Nullable KllSketch sketch;

    KllSummary(AggregateCall call) {
        function = call.function();
        if (!call.parameters().isEmpty()) {
            sketch = empty(((Long) call.parameter(0)).intValue());
        }
    }

    private KllSketch empty(int size) {
        if (function.endsWith("bigint")) {
            return KllLongsSketch.newHeapInstance(size);
        }
        return function.endsWith("float")
                ? KllFloatsSketch.newHeapInstance(size)
                : KllDoublesSketch.newHeapInstance(size);
    }

    private static KllSketch read(String function, byte[] bytes) {
        MemorySegment memory = MemorySegment.ofArray(bytes);
        return Sketches.reading(
                "KLL",
                () -> function.endsWith("bigint")
                        ? KllLongsSketch.heapify(memory)
                        : function.endsWith("float")
                                ? KllFloatsSketch.heapify(memory)
                                : KllDoublesSketch.heapify(memory));
    }

    private static byte[] write(KllSketch sketch) {
        return switch (sketch) {
            case KllLongsSketch longs -> longs.toByteArray();
            case KllFloatsSketch floats -> floats.toByteArray();
            default -> ((KllDoublesSketch) sketch).toByteArray();
        };
    }

    static long count(String function, byte[] bytes) {
        return read(function, bytes).getN();
    }

    static String describe(String function, byte[] bytes) {
        return read(function, bytes).toString();
    }

    static byte[] union(String function, byte[] left, byte[] right) {
        KllSketch both = read(function, left);
        both.merge(read(function, right));
        return write(both);
    }

    /// The quantile of a rank or the rank of a value, as `function` says, or of each in a list.
    static Object lookUp(String function, byte[] bytes, Object wanted) {
        KllSketch sketch = read(function, bytes);
        Function<Object, Object> lookUp = function.contains("quantile")
                ? rank -> quantile(sketch, (Double) rank)
                : value -> rank(sketch, (Number) value);
        return wanted instanceof List<?> list
                ? list.stream()
                        .map(each -> each == null ? null : lookUp.apply(each))
                        .toList()
                : lookUp.apply(wanted);
    }

    private static Object quantile(KllSketch sketch, double rank) {
        if (!(rank >= 0 && rank <= 1)) {
            throw Sketches.failure(
                    "KLL_SKETCH_INVALID_QUANTILE_RANGE", "A rank must be from 0 to 1, not " + rank + ".");
        }
        return Sketches.<Object>reading("KLL", () -> switch (sketch) {
            case KllLongsSketch longs -> longs.getQuantile(rank);
            case KllFloatsSketch floats -> (double) floats.getQuantile(rank);
            default -> ((KllDoublesSketch) sketch).getQuantile(rank);
        });
    }

    private static Object rank(KllSketch sketch, Number value) {
        return Sketches.reading("KLL", () -> switch (sketch) {
            case KllLongsSketch longs -> longs.getRank(value.longValue());
            case KllFloatsSketch floats -> floats.getRank(value.floatValue());
            default -> ((KllDoublesSketch) sketch).getRank(value.doubleValue());
        });
    }

    @Override
    public void add(FlatVector values, int row) {
        if (!(values instanceof LongVector numbers)) {
            include(read(function, Summaries.bytesAt(values, row)));
            return;
        }
        long entry = numbers.values()[row];
        sketch = orEmpty();
        switch (sketch) {
            case KllLongsSketch longs -> longs.update(entry);
            case KllFloatsSketch floats -> floats.update((float) Double.longBitsToDouble(entry));
            default -> ((KllDoublesSketch) sketch).update(Double.longBitsToDouble(entry));
        }
    }

    private KllSketch orEmpty() {
        return sketch == null ? empty(KllSketch.DEFAULT_K) : sketch;
    }

    private void include(KllSketch other) {
        if (sketch == null) {
            sketch = empty(other.getK());
        }
        sketch.merge(other);
    }

    @Override
    public void merge(byte[] state) {
        if (state.length > 0) {
            include(read(function, state));
        }
    }

    @Override
    public byte[] state() {
        return sketch == null ? new byte[0] : write(sketch);
    }

    @Override
    public Object result() {
        return new Bytes(write(orEmpty()));
    }

    @Override
    public long bytes() {
        return sketch == null ? 0 : 8L * Math.max(sketch.getK(), sketch.getNumRetained());
    }
}
