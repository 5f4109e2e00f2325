package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.aggregate.AggregateFunction;
import dev.vonk.functions.aggregate.Binding;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.plan.expression.AggregateCall;
import java.util.Arrays;
import java.util.List;

/// Bitmaps of 32,768 bits, for counting distinct integers bucket by bucket.
public final class BitmapSummary implements Summary {
    public static final List<AggregateFunction> FUNCTIONS = List.of(
            declare("bitmap_construct_agg", "A bitmap with the given positions set.", "(0), (4)", "11", Step.SET),
            declare("bitmap_or_agg", "The bits that are set in any of the bitmaps.", "(X'31'), (X'12')", "33", Step.OR),
            declare(
                    "bitmap_and_agg",
                    "The bits that are set in all of the bitmaps.",
                    "(X'31'), (X'12')",
                    "10",
                    Step.AND));

    private static final int LENGTH = 4096;

    private enum Step {
        SET,
        OR,
        AND
    }

    private final Step step;
    private final byte[] bits = new byte[LENGTH];

    private BitmapSummary(Step step) {
        this.step = step;
        if (step == Step.AND) {
            Arrays.fill(bits, (byte) -1);
        }
    }

    private static AggregateFunction declare(
            String name, String description, String rows, String firstByte, Step step) {
        return new AggregateFunction(
                List.of(name),
                description,
                "SELECT hex(substring(" + name + "(x), 1, 1)) FROM VALUES " + rows + " AS t(x)",
                firstByte,
                use -> bind(use, step),
                call -> new Summaries(call, () -> new BitmapSummary(step)));
    }

    private static AggregateCall bind(Binding use, Step step) {
        if (use.only().type() != SimpleType.BINARY && step != Step.SET) {
            throw use.wrongType(0, "BINARY");
        }
        return Sketches.call(use, step == Step.SET ? use.as(0, SimpleType.LONG) : use.only());
    }

    @Override
    public void add(FlatVector values, int row) {
        if (!(values instanceof LongVector positions)) {
            merge(Summaries.bytesAt(values, row));
            return;
        }
        long position = positions.values()[row];
        if (position < 0 || position >= 8 * LENGTH) {
            throw new VonkException(
                    VonkException.Kind.INDEX_OUT_OF_BOUNDS,
                    "INVALID_BITMAP_POSITION",
                    "A bitmap has the positions 0 to 32767, and not " + position + ".");
        }
        bits[(int) position >>> 3] |= (byte) (1 << (position & 7));
    }

    @Override
    public void merge(byte[] state) {
        for (int i = 0; i < LENGTH; i++) {
            byte other = i < state.length ? state[i] : 0;
            bits[i] = (byte) (step == Step.AND ? bits[i] & other : bits[i] | other);
        }
    }

    @Override
    public byte[] state() {
        return bits;
    }

    @Override
    public Object result() {
        return new Bytes(bits);
    }

    @Override
    public long bytes() {
        return LENGTH;
    }
}
