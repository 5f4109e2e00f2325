package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperationBuilder;
import org.apache.datasketches.theta.ThetaUnion;
import org.jspecify.annotations.Nullable;

/// A theta sketch of values, or a union or an intersection of such sketches.
final class ThetaSummary implements Summary {
    private final DataType input;
    private final boolean ofValues;
    private final ThetaUnion union;
    private final @Nullable ThetaIntersection intersection;

    ThetaSummary(AggregateCall call) {
        input = call.arguments().getFirst().type();
        ofValues = call.function().equals("theta_sketch_agg");
        union = newUnion(call.parameter(0));
        intersection = call.function().equals("theta_intersection_agg")
                ? new ThetaSetOperationBuilder().buildIntersection()
                : null;
    }

    static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    static byte[] union(byte[] left, byte[] right, Object size) {
        return newUnion(size).union(read(left), read(right)).toByteArrayCompressed();
    }

    static byte[] intersection(byte[] left, byte[] right) {
        return new ThetaSetOperationBuilder()
                .buildIntersection()
                .intersect(read(left), read(right))
                .toByteArrayCompressed();
    }

    static byte[] difference(byte[] left, byte[] right) {
        return new ThetaSetOperationBuilder()
                .buildANotB()
                .aNotB(read(left), read(right))
                .toByteArrayCompressed();
    }

    private static ThetaUnion newUnion(Object size) {
        return new ThetaSetOperationBuilder()
                .setLogNominalEntries(Sketches.inRange(size, 4, 26, "THETA_INVALID_LG_NOM_ENTRIES"))
                .buildUnion();
    }

    private static CompactThetaSketch read(byte[] sketch) {
        return Sketches.reading("THETA", () -> CompactThetaSketch.heapify(MemorySegment.ofArray(sketch)));
    }

    @Override
    public void add(FlatVector values, int row) {
        if (!ofValues) {
            include(read(Summaries.bytesAt(values, row)));
        } else if (values instanceof LongVector numbers && input.isFloating()) {
            union.update(Double.longBitsToDouble(numbers.values()[row]));
        } else if (values instanceof LongVector numbers) {
            union.update(numbers.values()[row]);
        } else if (values instanceof ListVector lists) {
            addArray(lists.elements(), lists.starts()[row], lists.lengths()[row]);
        } else {
            union.update(Summaries.bytesAt(values, row));
        }
    }

    private void addArray(Vector elements, int start, int length) {
        long[] entries = ((LongVector) Vectors.entries(elements)).values();
        long[] numbers = new long[length];
        Arrays.setAll(numbers, i -> elements.isNull(start + i) ? 0 : entries[Vectors.entryOf(elements, start + i)]);
        if (Values.elementType(input) == SimpleType.LONG) {
            union.update(numbers);
        } else {
            union.update(Arrays.stream(numbers).mapToInt(number -> (int) number).toArray());
        }
    }

    private void include(CompactThetaSketch sketch) {
        if (intersection != null) {
            intersection.intersect(sketch);
        } else {
            union.union(sketch);
        }
    }

    @Override
    public void merge(byte[] state) {
        if (state.length > 0) {
            include(read(state));
        }
    }

    /// An intersection of no sketches stands for everything, so it must not be merged as an empty one.
    @Override
    public byte[] state() {
        return intersection != null && !intersection.hasResult()
                ? new byte[0]
                : compact().toByteArray();
    }

    @Override
    public Object result() {
        return new Bytes(compact().toByteArrayCompressed());
    }

    private CompactThetaSketch compact() {
        return intersection != null && intersection.hasResult() ? intersection.getResult() : union.getResult();
    }

    @Override
    public long bytes() {
        return union.getCurrentBytes();
    }
}
