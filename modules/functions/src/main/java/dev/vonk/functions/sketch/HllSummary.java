package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.plan.expression.AggregateCall;
import java.util.Objects;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/// A HyperLogLog sketch of values, or a union of such sketches.
final class HllSummary implements Summary {
    private final boolean ofSketches;
    private final boolean sizesMayDiffer;
    /// Absent in a union until the first sketch gives it a size.
    private @Nullable HllUnion union;

    HllSummary(AggregateCall call) {
        ofSketches = call.function().equals("hll_union_agg");
        sizesMayDiffer = Boolean.TRUE.equals(call.parameters().getFirst().value());
        union = ofSketches ? null : new HllUnion(Sketches.inRange(call.parameter(0), 4, 21, "HLL_INVALID_LG_K"));
    }

    static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    static byte[] union(byte[] left, byte[] right, boolean sizesMayDiffer) {
        HllSketch first = read(left);
        HllUnion both = including(null, first, sizesMayDiffer);
        return including(both, read(right), sizesMayDiffer)
                .getResult(TgtHllType.HLL_8)
                .toUpdatableByteArray();
    }

    private static HllSketch read(byte[] sketch) {
        return Sketches.reading("HLL", () -> HllSketch.heapify(sketch));
    }

    private static HllUnion including(@Nullable HllUnion before, HllSketch sketch, boolean sizesMayDiffer) {
        HllUnion union = before == null ? new HllUnion(sketch.getLgConfigK()) : before;
        if (!sizesMayDiffer && union.getLgConfigK() != sketch.getLgConfigK()) {
            throw Sketches.failure(
                    "HLL_UNION_DIFFERENT_LG_K",
                    "The sketches have the sizes " + union.getLgConfigK() + " and " + sketch.getLgConfigK()
                            + ". To unite them all the same, pass TRUE as the last argument.");
        }
        union.update(sketch);
        return union;
    }

    @Override
    public void add(FlatVector values, int row) {
        if (ofSketches) {
            union = including(union, read(Summaries.bytesAt(values, row)), sizesMayDiffer);
        } else if (values instanceof LongVector numbers) {
            Objects.requireNonNull(union).update(numbers.values()[row]);
        } else {
            Objects.requireNonNull(union).update(Summaries.bytesAt(values, row));
        }
    }

    @Override
    public void merge(byte[] state) {
        if (state.length > 0) {
            union = including(union, read(state), sizesMayDiffer);
        }
    }

    @Override
    public byte[] state() {
        return union == null ? new byte[0] : union.toUpdatableByteArray();
    }

    @Override
    public Object result() {
        return new Bytes(Objects.requireNonNullElseGet(union, HllUnion::new).toUpdatableByteArray());
    }

    @Override
    public long bytes() {
        return union == null ? 0 : union.getUpdatableSerializationBytes();
    }
}
