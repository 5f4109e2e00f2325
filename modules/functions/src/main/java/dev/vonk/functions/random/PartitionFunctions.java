package dev.vonk.functions.random;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/// Functions whose values depend on the partition and on a row's place in it.
final class PartitionFunctions {
    private static final int ROW_NUMBER_BITS = 33;
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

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

    @Scalar(
            names = "randn",
            types = {"", "any"},
            about = "A random number from the standard normal distribution.",
            example = "randn(0) => 1.6034991609278433")
    static Expression bindNormal(Binding call) {
        return bindRandom(call);
    }

    @Scalar(names = "randn", types = "const bigint -> double", isVolatile = true)
    static double normal(XorShift generator) {
        return generator.nextGaussian();
    }

    @Scalar(
            names = "uniform",
            types = {"any, any", "any, any, any"},
            about = "A random number between two constants, of their type. A seed makes it repeatable.",
            example = "uniform(0, 10, 0) => 7")
    static Expression uniform(Binding call) {
        Literal seed = seed(call, 2);
        for (int i = 0; i < 2; i++) {
            if (!call.type(i).isNumeric() && call.type(i) != SimpleType.NULL) {
                throw call.unexpectedType(i, "a number");
            }
        }
        Expression low = call.cast(call.argument(0), SimpleType.DOUBLE);
        Expression width = call.call("-", call.cast(call.argument(1), SimpleType.DOUBLE), low);
        return call.cast(
                call.call("+", low, call.call("*", width, call.call("rand", seed))),
                uniformType(call.type(0), call.type(1)));
    }

    private static DataType uniformType(DataType low, DataType high) {
        if (low == SimpleType.NULL || high == SimpleType.NULL) {
            return SimpleType.DOUBLE;
        } else if (low instanceof SimpleType a && high instanceof SimpleType b) {
            return a.compareTo(b) > 0 ? a : b;
        } else if (low instanceof DecimalType a && high instanceof DecimalType b) {
            return DecimalTypes.wider(a, b);
        }
        return low.isFloating() || high.isIntegral() ? low : high;
    }

    /// The seed that follows the constants before `position`.
    private static Literal seed(Binding call, int position) {
        if (!call.arguments().stream().allMatch(Constants::isFoldable)) {
            throw call.mismatch("NON_FOLDABLE_INPUT", "the arguments must be constants");
        } else if (call.count() == position) {
            return new Literal(SimpleType.LONG, ThreadLocalRandom.current().nextLong());
        } else if (!call.type(position).isIntegral() && call.type(position) != SimpleType.NULL) {
            throw call.unexpectedType(position, "an integer");
        }
        return new Literal(
                SimpleType.LONG, Objects.requireNonNullElse(Evaluator.constant(call.argument(position)), 0L));
    }

    @Scalar(
            names = "randstr",
            types = {"int", "int, any"},
            about = "Some random letters and digits. A seed makes them repeatable.",
            example = "randstr(3, 0) => ceV")
    static Expression bindRandomText(Binding call) {
        Literal seed = seed(call, 1);
        long length = Evaluator.constant(call.argument(0)) instanceof Long given ? given : 0;
        if (length < 0) {
            throw new VonkException(
                    Kind.RUNTIME, "INVALID_PARAMETER_VALUE.LENGTH", "The length of `randstr` cannot be negative.");
        }
        return call.with(seed, Constants.integer(length)).declared();
    }

    @Scalar(names = "randstr", types = "const bigint, int -> string", isVolatile = true)
    static void randomText(TextWriter out, XorShift generator, int length) {
        for (int i = 0; i < length; i++) {
            out.append(ALPHABET.charAt(Math.abs(generator.nextInt() % ALPHABET.length())));
        }
    }

    @Scalar(
            names = "uuid",
            types = {"", "any"},
            about = "A random UUID of version 4. A seed makes it repeatable.",
            example = "uuid(1) => 1ced31d7-59ef-4bbc-aaf6-d506ef49e4d2")
    static Expression bindUuid(Binding call) {
        return bindRandom(call);
    }

    @Scalar(names = "uuid", types = "const bigint -> string", isVolatile = true)
    static void uuid(TextWriter out, MersenneTwister generator) {
        long high = generator.nextLong() & ~0xF000L | 0x4000L;
        out.append(new UUID(high, generator.nextLong() & -1L >>> 2 | Long.MIN_VALUE).toString());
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
