package dev.vonk.functions.random;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.concurrent.ThreadLocalRandom;

/// Functions whose values depend on the partition and on a row's place in it.
final class PartitionFunctions {
    private static final int ROW_NUMBER_BITS = 33;

    private PartitionFunctions() {}

    /// A missing seed is drawn here, so that a task that runs again gives the same rows.
    @Scalar(
            names = {"rand", "random"},
            types = {"", "any"},
            about = "A random number from 0 up to 1. A seed makes it repeatable.",
            example = "rand(0) => 0.7604953758285915")
    static Expression bindRandom(Binding call) {
        if (call.count() == 0) {
            return call.with(new Literal(
                            SimpleType.LONG, ThreadLocalRandom.current().nextLong()))
                    .declared();
        } else if (!Constants.isFoldable(call.argument(0))) {
            throw VonkException.analysis(
                    "SEED_EXPRESSION_IS_UNFOLDABLE", "The seed of `" + call.name() + "` must be a constant.");
        } else if (call.type(0) != SimpleType.INT
                && call.type(0) != SimpleType.LONG
                && call.type(0) != SimpleType.NULL) {
            throw call.unexpectedType(0, "INT or BIGINT");
        }
        Object seed = Evaluator.constant(call.argument(0));
        return call.with(new Literal(SimpleType.LONG, seed == null ? Long.valueOf(0) : seed))
                .declared();
    }

    @Scalar(
            names = {"rand", "random"},
            types = "const bigint -> double",
            isVolatile = true)
    static double random(XorShift generator) {
        return generator.nextDouble();
    }

    static final class Counter {
        private long next;

        Counter(Site site) {
            next = (long) site.partition() << ROW_NUMBER_BITS;
        }
    }

    @Scalar(
            names = "monotonically_increasing_id",
            types = "-> bigint",
            isVolatile = true,
            about = "A number for each row that rises with its partition and its place in it.",
            example = "monotonically_increasing_id() => 0")
    static long nextId(Counter counter) {
        return counter.next++;
    }

    @Scalar(
            names = "spark_partition_id",
            types = "-> int",
            isVolatile = true,
            about = "The number of the row's partition.",
            example = "spark_partition_id() => 0")
    static Kernel partition(Site site) {
        return (_, count, _) -> ConstantVector.of(SimpleType.INT, (long) site.partition(), count);
    }
}
