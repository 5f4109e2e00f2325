package dev.vonk.functions.math;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.loop.Shortcut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sums, differences and products of integers and unscaled decimals, in loops that the JIT makes vector instructions
/// of. They test no row for overflow: they gather the operands' bits, which tell afterwards that none can have.
final class SmallOperands implements Shortcut {
    private static final int FEWEST_ROWS = 16;
    /// How many batches are left to the row method after one whose operands were too large.
    private static final int PAUSE = 31;

    private final boolean multiplies;
    private final long leftFactor;
    private final long rightFactor;
    private final double limit;
    private int paused;

    private SmallOperands(boolean multiplies, long leftFactor, long rightFactor, int bits) {
        this.multiplies = multiplies;
        this.leftFactor = leftFactor;
        this.rightFactor = rightFactor;
        // The margin is for the rounding of the bounds.
        limit = Math.scalb(0.999, bits - 1);
    }

    /// Null for other operators.
    ///
    /// @param leftFactor what the left operand of a sum is multiplied by first
    /// @param bits of the result, with its sign
    static @Nullable Shortcut of(Site site, long leftFactor, long rightFactor, int bits) {
        return switch (site.call().function()) {
            case "+" -> new SmallOperands(false, leftFactor, rightFactor, bits);
            case "-" -> new SmallOperands(false, leftFactor, -rightFactor, bits);
            case "*" -> new SmallOperands(true, 1, 1, bits);
            default -> null;
        };
    }

    @Override
    public long @Nullable [] apply(List<Vector> arguments, int count, Scratch scratch) {
        if (count < FEWEST_ROWS || paused > 0) {
            paused = Math.max(0, paused - 1);
            return null;
        }
        Vector left = arguments.getFirst();
        Vector right = arguments.getLast();
        long[] results = scratch.longs(count);
        double bound;
        if (left instanceof ConstantVector) {
            bound = withConstant(values(right, scratch), rightFactor, constant(left), leftFactor, count, results);
        } else if (right instanceof ConstantVector) {
            bound = withConstant(values(left, scratch), leftFactor, constant(right), rightFactor, count, results);
        } else if (multiplies) {
            bound = products(values(left, scratch), values(right, scratch), count, results);
        } else {
            bound = sums(values(left, scratch), leftFactor, values(right, scratch), rightFactor, count, results);
        }
        paused = bound < limit ? 0 : PAUSE;
        return bound < limit ? results : null;
    }

    private static long[] values(Vector vector, Scratch scratch) {
        return ((LongVector) vector.flatten(scratch)).values();
    }

    private static long constant(Vector vector) {
        return ((LongVector) Vectors.entries(vector)).values()[0];
    }

    // Each of these returns a bound on the magnitude of the true results.

    private double withConstant(long[] values, long factor, long constant, long itsFactor, int count, long[] results) {
        return multiplies
                ? line(values, constant, 0, count, results)
                : line(values, factor, constant * itsFactor, count, results) + Math.abs((double) constant * itsFactor);
    }

    /// The bound leaves out `offset`.
    private static double line(long[] values, long factor, long offset, int count, long[] results) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long value = values[i];
            results[i] = value * factor + offset;
            bits |= value ^ value >> 63;
        }
        return (bits + 1.0) * Math.abs((double) factor);
    }

    private static double sums(
            long[] left, long leftFactor, long[] right, long rightFactor, int count, long[] results) {
        long leftBits = 0;
        long rightBits = 0;
        for (int i = 0; i < count; i++) {
            long a = left[i];
            long b = right[i];
            results[i] = a * leftFactor + b * rightFactor;
            leftBits |= a ^ a >> 63;
            rightBits |= b ^ b >> 63;
        }
        return (leftBits + 1.0) * leftFactor + (rightBits + 1.0) * Math.abs(rightFactor);
    }

    private static double products(long[] left, long[] right, int count, long[] results) {
        long leftBits = 0;
        long rightBits = 0;
        for (int i = 0; i < count; i++) {
            long a = left[i];
            long b = right[i];
            results[i] = a * b;
            leftBits |= a ^ a >> 63;
            rightBits |= b ^ b >> 63;
        }
        return (leftBits + 1.0) * (rightBits + 1.0);
    }
}
