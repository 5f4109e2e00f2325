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
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.jspecify.annotations.Nullable;

/// How often each row is in a sample with replacement. The library and its seeding are Spark's, so that a seed gives
/// the same sample here.
public final class PoissonDraws {
    /// Null for a mean of 0, which the library refuses.
    private final @Nullable PoissonDistribution copies;

    PoissonDraws(Site site) {
        double mean = (Double) site.constant(0);
        copies = mean > 0 ? new PoissonDistribution(mean) : null;
        if (copies != null) {
            copies.reseedRandomGenerator(new Random((Long) site.constant(1))
                    .longs()
                    .skip(site.partition())
                    .findFirst()
                    .orElseThrow());
        }
    }

    @Scalar(names = "poisson_draw", types = "const double, const bigint -> int", isVolatile = true, internal = true)
    static long draw(PoissonDraws draws) {
        return draws.copies == null ? 0 : draws.copies.sample();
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
