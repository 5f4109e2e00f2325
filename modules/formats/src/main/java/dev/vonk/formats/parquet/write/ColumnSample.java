package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.formats.buffer.Interner;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Some rows of one column, and a model of the bits that the column takes when they change places.
///
/// @param codes equal for equal values. For integers they are the values, and a null repeats the value before it.
/// @param nulls absent if there are none
/// @param distinct about how many values all the held rows have
/// @param stretch how many rows at a time are neighbours
/// @param valueBits what a value takes when it is written out
record ColumnSample(
        long[] codes,
        long @Nullable [] nulls,
        boolean isInteger,
        double distinct,
        double valueBits,
        int stretch,
        int heldRows) {
    /// Miniblocks are as wide as their widest difference, which is about this many bits above the mean.
    private static final double DELTA_OVERHEAD = 2.5;
    /// What a codec leaves of text, roughly.
    private static final double TEXT_RATIO = 0.5;
    private static final int BITS_PER_LEVEL_RUN = 16;

    /// What sets one row apart from the one before it, on average.
    record Step(double changes, double nullChanges, double deltaBits) {
        static final Step NONE = new Step(0, 0, 0);

        Step plus(Step other, double weight) {
            return new Step(
                    changes + weight * other.changes,
                    nullChanges + weight * other.nullChanges,
                    deltaBits + weight * other.deltaBits);
        }
    }

    /// Null if the values are neither numbers nor strings, or are all null.
    static @Nullable ColumnSample of(FlatVector values, DataType type, int stretch, int heldRows, Scratch scratch) {
        int size = values.size();
        Selection present = Selection.notNull(values.nulls(), size, scratch);
        if (present.isEmpty() || !(values instanceof LongVector || values instanceof BytesVector)) {
            return null;
        }
        Interner interner = new Interner();
        int[] ids = new int[present.count()];
        PhysicalType physical = values instanceof LongVector ? new NumberType(Type.INT64) : new ByteArrayType(0, false);
        physical.intern(values, present.rows(), present.count(), interner, ids, 0);
        boolean isInteger = values instanceof LongVector && !type.isFloating();
        long[] codes = new long[size];
        for (int row = 0, last = 0; row < size; row++) {
            last += last + 1 < ids.length && present.rows()[last + 1] == row ? 1 : 0;
            codes[row] = isInteger ? ((LongVector) values).values()[present.rows()[last]] : ids[last];
        }
        double distinct = distinct(ids, interner.size(), (double) heldRows / size);
        if (isInteger) {
            Extremes span = Extremes.of(codes, 0, size);
            distinct = Math.min(distinct, (double) span.max() - span.min() + 1);
        }
        double bits = (double) Byte.SIZE * physical.plainBytes(values, present.rows(), 0, ids.length) / ids.length;
        long[] nulls =
                ids.length == size ? null : Arrays.copyOf(Objects.requireNonNull(values.nulls()), Bitmaps.words(size));
        return new ColumnSample(
                codes,
                nulls,
                isInteger,
                Math.max(1, distinct),
                values instanceof LongVector ? bits : TEXT_RATIO * bits,
                stretch,
                heldRows);
    }

    /// Chao's estimate, from how many values start one run and how many start two.
    private static double distinct(int[] ids, int seen, double scale) {
        int[] runsOf = new int[seen];
        for (int i = 0; i < ids.length; i++) {
            runsOf[ids[i]] += i == 0 || ids[i] != ids[i - 1] ? 1 : 0;
        }
        double once = 0;
        double twice = 0;
        for (int runs : runsOf) {
            once += runs == 1 ? 1 : 0;
            twice += runs == 2 ? 1 : 0;
        }
        return seen + Math.min(once * (once - 1) / (2 * (twice + 1)), once * (scale - 1));
    }

    /// The mean step between the rows `pairs[2i]` and `pairs[2i + 1]`.
    Step step(int[] pairs, int count) {
        int changes = 0;
        int nullChanges = 0;
        int deltaBits = 0;
        for (int i = 0; i < count; i++) {
            long difference = Math.abs(codes[pairs[2 * i + 1]] - codes[pairs[2 * i]]);
            changes += (int) ((difference | -difference) >>> 63);
            deltaBits += Long.SIZE - Long.numberOfLeadingZeros(difference);
        }
        for (int i = 0; nulls != null && i < count; i++) {
            nullChanges += Bitmaps.get(nulls, pairs[2 * i]) == Bitmaps.get(nulls, pairs[2 * i + 1]) ? 0 : 1;
        }
        return Step.NONE.plus(new Step(changes, nullChanges, deltaBits), 1.0 / Math.max(1, count));
    }

    /// The bits for each row in the best encoding, if rows follow each other by such steps.
    double bits(Step step) {
        double best = Math.min(valueBits, idBits(step.changes) + distinct * valueBits / heldRows);
        if (isInteger) {
            // A difference that is rare still sets the width of its miniblock.
            best = Math.min(
                    best, step.deltaBits / Math.max(step.changes, 1.0 / DeltaEncoder.SMALL_BLOCK) + DELTA_OVERHEAD);
        }
        return best + Math.min(1, BITS_PER_LEVEL_RUN * step.nullChanges);
    }

    /// The bits for each row that dictionary ids take.
    double idBits(double changes) {
        return RunLengthEncoder.bits(changes, 1, Math.max(1, RunLengthEncoder.width((int) distinct - 1)));
    }

    /// The share of rows whose value is not that of the row before.
    double changes() {
        return shareOfSteps(true);
    }

    /// Whether this is a key by which the rows are in order already, as joins and groupings like them to be.
    boolean isAscendingKey() {
        return isInteger && shareOfSteps(false) < 0.01 && changes() > 1.0 / 64 && distinct > heldRows / 64.0;
    }

    private double shareOfSteps(boolean upwardsToo) {
        int found = 0;
        for (int row = 1; row < codes.length; row++) {
            boolean counts = codes[row] < codes[row - 1] || (upwardsToo && codes[row] > codes[row - 1]);
            found += counts && row % stretch != 0 ? 1 : 0;
        }
        return found / (codes.length * (1 - 1.0 / stretch));
    }
}
