package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.AggregateFunction;
import dev.vonk.functions.aggregate.Binding;
import dev.vonk.functions.aggregate.Summaries;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Constants;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/// The aggregates that make and merge the sketches of Apache DataSketches. Nothing here names a class of that
/// library, so it is loaded only when a sketch is made.
public final class Sketches {
    private static final String NUMBERS = " FROM VALUES (4), (NULL), (9), (4) AS t(x)";
    private static final int USUAL_BITS = 12;

    public static final List<AggregateFunction> FUNCTIONS = declareAll();

    private Sketches() {}

    private static List<AggregateFunction> declareAll() {
        List<AggregateFunction> all = new ArrayList<>(List.of(
                declare(
                        "hll_sketch_agg",
                        "A HyperLogLog sketch of the distinct values, with 2 to the given power (12) buckets.",
                        "hll_sketch_estimate(hll_sketch_agg(x))" + NUMBERS,
                        "2",
                        Sketches::bindHll),
                declare(
                        "hll_union_agg",
                        "The union of HyperLogLog sketches. Their sizes may differ if the flag is set.",
                        "hll_sketch_estimate(hll_union_agg(s))" + sketchesOf("hll_sketch_agg(x)"),
                        "2",
                        Sketches::bindHllUnion),
                declare(
                        "theta_sketch_agg",
                        "A theta sketch of the distinct values, with 2 to the given power (12) entries.",
                        "theta_sketch_estimate(theta_sketch_agg(x))" + NUMBERS,
                        "2",
                        Sketches::bindTheta),
                declare(
                        "theta_union_agg",
                        "The union of theta sketches, with 2 to the given power (12) entries.",
                        "theta_sketch_estimate(theta_union_agg(s))" + sketchesOf("theta_sketch_agg(x)"),
                        "2",
                        Sketches::bindThetaUnion),
                declare(
                        "theta_intersection_agg",
                        "The intersection of theta sketches.",
                        "theta_sketch_estimate(theta_intersection_agg(s))" + sketchesOf("theta_sketch_agg(x)"),
                        "0",
                        Sketches::bindThetaIntersection),
                declare(
                        "approx_top_k",
                        "The k (5) most frequent values with their counts, tracking a given number (10000) of values.",
                        "approx_top_k(x, 1)" + NUMBERS,
                        "[{4, 2}]",
                        TopItems::bind),
                declare(
                        "approx_top_k_accumulate",
                        "A sketch of the most frequent values, tracking a given number (10000) of them.",
                        "approx_top_k_estimate(approx_top_k_accumulate(x), 1)" + NUMBERS,
                        "[{4, 2}]",
                        TopItems::bindAccumulate),
                declare(
                        "approx_top_k_combine",
                        "The union of sketches from `approx_top_k_accumulate`.",
                        "approx_top_k_estimate(approx_top_k_combine(s), 1)" + sketchesOf("approx_top_k_accumulate(x)"),
                        "[{4, 2}]",
                        TopItems::bindCombine)));
        for (String item : List.of("bigint", "float", "double")) {
            String count = "kll_sketch_get_n_" + item;
            String sketch = "kll_sketch_agg_" + item + "(" + item + "(x))";
            all.add(declare(
                    "kll_sketch_agg_" + item,
                    "A KLL sketch of the values' distribution, of a given size (200).",
                    count + "(" + sketch + ")" + NUMBERS,
                    "3",
                    Sketches::bindKll));
            all.add(declare(
                    "kll_merge_agg_" + item,
                    "The union of KLL sketches, of a given size or that of the first.",
                    count + "(kll_merge_agg_" + item + "(s))" + sketchesOf(sketch),
                    "3",
                    Sketches::bindKll));
        }
        return List.copyOf(all);
    }

    private static String sketchesOf(String call) {
        return " FROM (SELECT " + call + " AS s" + NUMBERS + " GROUP BY x)";
    }

    private static AggregateFunction declare(
            String name, String description, String example, String result, Function<Binding, AggregateCall> binder) {
        return new AggregateFunction(
                List.of(name),
                description,
                "SELECT " + example,
                result,
                binder,
                call -> new Summaries(call, () -> summary(call)));
    }

    private static Summary summary(AggregateCall call) {
        String name = call.function();
        if (name.startsWith("hll_")) {
            return new HllSummary(call);
        } else if (name.startsWith("theta_")) {
            return new ThetaSummary(call);
        }
        return name.startsWith("kll_") ? new KllSummary(call) : TopItemsSummary.of(call);
    }

    private static AggregateCall bindHll(Binding use) {
        use.expectArguments(1, 2);
        DataType type = use.type(0);
        if (type != SimpleType.INT && type != SimpleType.LONG && !isBytes(type)) {
            throw use.wrongType(0, "INT, BIGINT, STRING or BINARY");
        }
        return call(use, distinctive(use), size(use, "HLL_K_MUST_BE_CONSTANT"));
    }

    private static AggregateCall bindHllUnion(Binding use) {
        use.expectArguments(1, 2);
        Expression sketches = sketches(use);
        if (use.arguments().size() == 2 && use.type(1) != SimpleType.BOOLEAN) {
            throw use.wrongType(1, "BOOLEAN");
        }
        return call(
                use,
                sketches,
                use.arguments().size() == 2
                        ? use.constant(1, SimpleType.BOOLEAN)
                        : new Literal(SimpleType.BOOLEAN, false));
    }

    private static AggregateCall bindTheta(Binding use) {
        use.expectArguments(1, 2);
        DataType type = use.type(0) instanceof ArrayType array ? array.element() : use.type(0);
        if (type != SimpleType.INT && type != SimpleType.LONG && !use.type(0).isFloating() && !isBytes(use.type(0))) {
            throw use.wrongType(0, "INT, BIGINT, an array of those, FLOAT, DOUBLE, STRING or BINARY");
        }
        return call(use, distinctive(use), size(use, "THETA_LG_NOM_ENTRIES_MUST_BE_CONSTANT"));
    }

    private static AggregateCall bindThetaUnion(Binding use) {
        use.expectArguments(1, 2);
        return call(use, sketches(use), size(use, "THETA_LG_NOM_ENTRIES_MUST_BE_CONSTANT"));
    }

    private static AggregateCall bindThetaIntersection(Binding use) {
        use.expectArguments(1, 1);
        return call(use, sketches(use), Constants.integer(USUAL_BITS));
    }

    private static AggregateCall bindKll(Binding use) {
        use.expectArguments(1, 2);
        DataType type = use.type(0);
        if (use.function().startsWith("kll_merge")) {
            var _ = sketches(use);
        } else if (use.function().endsWith("bigint")
                ? !type.isIntegral()
                : use.function().endsWith("float") ? type != SimpleType.FLOAT : !type.isFloating()) {
            throw use.wrongType(0, "of the type that its name ends in");
        }
        Expression value = use.arguments().getFirst();
        if (use.arguments().size() == 1) {
            return call(use, value);
        } else if (use.type(1) != SimpleType.INT) {
            throw use.wrongType(1, "INT");
        }
        Literal size = use.required(1, SimpleType.INT);
        if (size.value() instanceof Long k && (k < 8 || k > 65535)) {
            throw use.mismatch("VALUE_OUT_OF_RANGE", 1, "must be from 8 to 65535, not " + k);
        }
        return call(use, value, size);
    }

    /// What tells the values apart. Sketches pass over the empty string, and so over all that a collation equates
    /// with it.
    private static Expression distinctive(Binding use) {
        Expression value = use.arguments().getFirst();
        if (!Collations.isCollated(value.type())) {
            return value;
        }
        return Collations.keyOf(
                Functions.bind("nullif", List.of(value, new Literal(value.type(), Bytes.of(""))), use.mode()));
    }

    private static Expression sketches(Binding use) {
        if (use.type(0) != SimpleType.BINARY) {
            throw use.wrongType(0, "BINARY");
        }
        return use.arguments().getFirst();
    }

    /// The second argument, which is optional.
    private static Literal size(Binding use, String ifNotConstant) {
        if (use.arguments().size() < 2) {
            return Constants.integer(USUAL_BITS);
        } else if (use.type(1) != SimpleType.INT) {
            throw use.wrongType(1, "INT");
        } else if (!Constants.isFoldable(use.arguments().getLast())) {
            throw failure(ifNotConstant, "The size in `" + use.function() + "` must be a constant.");
        }
        return Constants.integer(Constants.fold(use.arguments().getLast()).value() instanceof Long size ? size : 0);
    }

    static int inRange(Object size, int least, int most, String condition) {
        long given = (Long) size;
        if (given < least || given > most) {
            throw failure(
                    condition,
                    "The size of this sketch must be from " + least + " to " + most + ", not " + given + ".");
        }
        return (int) given;
    }

    static AggregateCall call(Binding use, Expression value, Literal... parameters) {
        return use.call(List.of(value), List.of(parameters), SimpleType.BINARY, false, false);
    }

    static boolean isBytes(DataType type) {
        return type instanceof StringType || type == SimpleType.BINARY;
    }

    /// Runs a step that reads bytes which a user supplied. The library has no one exception for damaged input.
    static <T> T reading(String family, Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException | AssertionError cause) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    family + "_INVALID_INPUT_SKETCH_BUFFER",
                    "These bytes are not a usable " + family + " sketch of the kind that the function takes.",
                    cause);
        }
    }

    static VonkException failure(String condition, String reason) {
        return new VonkException(VonkException.Kind.RUNTIME, condition, reason);
    }
}
