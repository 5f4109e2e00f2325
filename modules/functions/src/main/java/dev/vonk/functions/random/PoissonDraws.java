package dev.vonk.functions.random;

import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Random;

/// How often each row is in a sample with replacement. The generator is WELL19937c (Panneton, L'Ecuyer and Matsumoto),
/// seeded and read as in Spark, so that a seed gives the same sample here.
public final class PoissonDraws {
    private static final int WORDS = 624;

    /// Multiplying uniform numbers loses precision for a larger mean, which is therefore drawn in parts. Spark
    /// draws it in another way.
    private static final double LARGEST_PART = 40;

    private final int[] state = new int[WORDS];
    private final int parts;
    private final double threshold;
    private int index;

    PoissonDraws(Site site) {
        double mean = (Double) site.constant(0);
        parts = (int) Math.ceil(mean / LARGEST_PART);
        threshold = Math.exp(-mean / parts);
        long seed = new Random((Long) site.constant(1))
                .longs()
                .skip(site.partition())
                .findFirst()
                .orElseThrow();
        state[0] = (int) (seed >>> 32);
        state[1] = (int) seed;
        for (int i = 2; i < WORDS; i++) {
            long earlier = state[i - 2];
            state[i] = (int) (1812433253L * (earlier ^ (earlier >> 30)) + i);
        }
    }

    @Scalar(names = "poisson_draw", types = "const double, const bigint -> int", isVolatile = true, internal = true)
    static long draw(PoissonDraws draws) {
        long count = 0;
        for (int part = 0; part < draws.parts; part++) {
            for (double product = draws.nextDouble(); product >= draws.threshold; product *= draws.nextDouble()) {
                count++;
            }
        }
        return count;
    }

    private double nextDouble() {
        return (double) ((long) (next() >>> 6) << 26 | next() >>> 6) * 0x1p-52;
    }

    private int next() {
        int last = (index + WORDS - 1) % WORDS;
        int beforeLast = (index + WORDS - 2) % WORDS;
        int current = state[index];
        int first = state[(index + 70) % WORDS];
        int third = state[(index + 449) % WORDS];
        int z1 = current ^ (current << 25) ^ first ^ (first >>> 27);
        int z2 = (state[(index + 179) % WORDS] >>> 9) ^ third ^ (third >>> 1);
        int z3 = z1 ^ z2;
        int word = ((state[last] & Integer.MIN_VALUE) | (state[beforeLast] & Integer.MAX_VALUE))
                ^ z1
                ^ (z1 << 9)
                ^ z2
                ^ (z2 << 21)
                ^ z3
                ^ (z3 >>> 21);
        state[index] = z3;
        state[last] = word;
        state[beforeLast] &= Integer.MIN_VALUE;
        index = last;
        word ^= (word << 7) & 0xE46E1700;
        return word ^ ((word << 15) & 0x9B868000);
    }

    /// A call that gives a number of copies for each row.
    public static Expression call(double mean, long seed) {
        return new Call(
                "poisson_draw",
                List.of(new Literal(SimpleType.DOUBLE, mean), new Literal(SimpleType.LONG, seed)),
                SimpleType.INT,
                false,
                new Call.Traits(false, true, true),
                Mode.NEUTRAL);
    }
}
