package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/// The scalar functions of sketches. They work on boxed values, which cost little beside reading a sketch.
record SketchFunctions(Site site, Function<List<Object>, Object> body) implements Kernel {
    /// Spark casts no argument of these.
    @Scalar(
            names = {
                "hll_sketch_estimate",
                "hll_union",
                "theta_sketch_estimate",
                "theta_union",
                "theta_intersection",
                "theta_difference"
            },
            types = "any...")
    static Expression bindExactly(Binding call) {
        Call bound = call.declared();
        for (int i = 0; i < call.count(); i++) {
            if (!call.type(i).equals(bound.argument(i).type()) && call.type(i) != SimpleType.NULL) {
                throw call.unexpectedType(i, bound.argument(i).type().sql());
            }
        }
        return bound;
    }

    @Scalar(
            names = "hll_sketch_estimate",
            types = "binary -> bigint",
            fails = Fails.IN_ANY_MODE,
            about = "About how many distinct values a HyperLogLog sketch has seen.",
            example = "hll_sketch_estimate(hll_sketch_agg(7)) => 1")
    static Kernel hllEstimate(Site site) {
        return new SketchFunctions(site, row -> HllSummary.estimate(bytes(row, 0)));
    }

    @Scalar(
            names = "hll_union",
            types = "binary, binary, boolean = false -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "The union of two HyperLogLog sketches. Their sizes may differ if the flag is set.",
            example = "hll_sketch_estimate(hll_union(hll_sketch_agg(7), hll_sketch_agg(8))) => 2")
    static Kernel hllUnion(Site site) {
        return new SketchFunctions(
                site, row -> new Bytes(HllSummary.union(bytes(row, 0), bytes(row, 1), (Boolean) row.get(2))));
    }

    @Scalar(
            names = "theta_sketch_estimate",
            types = "binary -> bigint",
            fails = Fails.IN_ANY_MODE,
            about = "About how many distinct values a theta sketch stands for.",
            example = "theta_sketch_estimate(theta_sketch_agg(7)) => 1")
    static Kernel thetaEstimate(Site site) {
        return new SketchFunctions(site, row -> ThetaSummary.estimate(bytes(row, 0)));
    }

    @Scalar(
            names = "theta_union",
            types = "binary, binary, int = 12 -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "The union of two theta sketches, with 2 to the given power entries.",
            example = "theta_sketch_estimate(theta_union(theta_sketch_agg(7), theta_sketch_agg(8))) => 2")
    static Kernel thetaUnion(Site site) {
        return new SketchFunctions(
                site, row -> new Bytes(ThetaSummary.union(bytes(row, 0), bytes(row, 1), row.get(2))));
    }

    @Scalar(
            names = "theta_intersection",
            types = "binary, binary -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "A sketch of the values in both theta sketches.",
            example = "theta_sketch_estimate(theta_intersection(theta_sketch_agg(7), theta_sketch_agg(8))) => 0")
    static Kernel thetaIntersection(Site site) {
        return new SketchFunctions(site, row -> new Bytes(ThetaSummary.intersection(bytes(row, 0), bytes(row, 1))));
    }

    @Scalar(
            names = "theta_difference",
            types = "binary, binary -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "A sketch of the values in the first theta sketch and not in the second.",
            example = "theta_sketch_estimate(theta_difference(theta_sketch_agg(7), theta_sketch_agg(8))) => 1")
    static Kernel thetaDifference(Site site) {
        return new SketchFunctions(site, row -> new Bytes(ThetaSummary.difference(bytes(row, 0), bytes(row, 1))));
    }

    @Scalar(
            names = {"kll_sketch_get_n_bigint", "kll_sketch_get_n_float", "kll_sketch_get_n_double"},
            types = "binary -> bigint",
            fails = Fails.IN_ANY_MODE,
            about = "How many values a KLL sketch has seen.",
            example = "kll_sketch_get_n_bigint(kll_sketch_agg_bigint(7)) => 1")
    static Kernel kllCount(Site site) {
        return new SketchFunctions(site, row -> KllSummary.count(site.call().function(), bytes(row, 0)));
    }

    @Scalar(
            names = {"kll_sketch_to_string_bigint", "kll_sketch_to_string_float", "kll_sketch_to_string_double"},
            types = "binary -> string",
            fails = Fails.IN_ANY_MODE,
            about = "A description of a KLL sketch.",
            example = "kll_sketch_to_string_bigint(kll_sketch_agg_bigint(7)) LIKE '%Max Item%7%' => true")
    static Kernel kllDescription(Site site) {
        return new SketchFunctions(
                site, row -> Bytes.of(KllSummary.describe(site.call().function(), bytes(row, 0))));
    }

    @Scalar(
            names = {"kll_sketch_merge_bigint", "kll_sketch_merge_float", "kll_sketch_merge_double"},
            types = "binary, binary -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "The union of two KLL sketches.",
            example =
                    "kll_sketch_get_n_bigint(kll_sketch_merge_bigint(kll_sketch_agg_bigint(7), kll_sketch_agg_bigint(8))) => 2")
    static Kernel kllUnion(Site site) {
        return new SketchFunctions(
                site, row -> new Bytes(KllSummary.union(site.call().function(), bytes(row, 0), bytes(row, 1))));
    }

    @Scalar(
            names = {"kll_sketch_get_quantile_bigint", "kll_sketch_get_quantile_float", "kll_sketch_get_quantile_double"
            },
            types = "binary, double|array",
            about = "The value at a rank from 0 to 1 in a KLL sketch, or at each in an array.",
            example = "kll_sketch_get_quantile_bigint(kll_sketch_agg_bigint(7), 0.5) => 7")
    static Expression bindKllQuantile(Binding call) {
        return bindLookUp(call, SimpleType.DOUBLE, itemType(call));
    }

    @Scalar(
            names = {"kll_sketch_get_rank_bigint", "kll_sketch_get_rank_float", "kll_sketch_get_rank_double"},
            types = "binary, numeric|array",
            about = "The rank from 0 to 1 of a value in a KLL sketch, or of each in an array.",
            example = "kll_sketch_get_rank_bigint(kll_sketch_agg_bigint(7), array(1, 9)) => [0.0, 1.0]")
    static Expression bindKllRank(Binding call) {
        return bindLookUp(call, itemType(call), SimpleType.DOUBLE);
    }

    private static DataType itemType(Binding call) {
        return call.name().endsWith("bigint")
                ? SimpleType.LONG
                : call.name().endsWith("float") ? SimpleType.FLOAT : SimpleType.DOUBLE;
    }

    private static Expression bindLookUp(Binding call, DataType asked, DataType found) {
        if (!Constants.isFoldable(call.argument(1))) {
            throw call.mismatch("NON_FOLDABLE_INPUT", "its second argument must be a constant");
        }
        boolean many = call.type(1) instanceof ArrayType;
        return call.with(call.argument(0), call.cast(call.argument(1), many ? new ArrayType(asked, true) : asked))
                .declared(many ? new ArrayType(found, true) : found);
    }

    @Scalar(
            names = {
                "kll_sketch_get_quantile_bigint",
                "kll_sketch_get_quantile_float",
                "kll_sketch_get_quantile_double",
                "kll_sketch_get_rank_bigint",
                "kll_sketch_get_rank_float",
                "kll_sketch_get_rank_double"
            },
            types = "binary, any -> any",
            fails = Fails.IN_ANY_MODE)
    static Kernel kllLookUp(Site site) {
        return new SketchFunctions(site, row -> KllSummary.lookUp(site.call().function(), bytes(row, 0), row.get(1)));
    }

    @Scalar(
            names = "approx_top_k_estimate",
            types = "struct, int = 5",
            about = "The k most frequent values in a sketch from `approx_top_k_accumulate`, with their counts.",
            example = "approx_top_k_estimate(approx_top_k_accumulate('a')) => [{a, 1}]")
    static Expression bindTopItems(Binding call) {
        DataType type = TopItems.resultType(TopItems.itemTypeOf(call.type(0)));
        if (!Constants.isFoldable(call.argument(1))) {
            throw call.mismatch("TYPE_CHECK_FAILURE_WITH_HINT", "k must be a constant");
        }
        var _ = TopItems.positive("k", Constants.fold(call.argument(1)).value());
        return call.declared(type);
    }

    @Scalar(names = "approx_top_k_estimate", types = "struct, int -> array", fails = Fails.IN_ANY_MODE)
    static Kernel topItems(Site site) {
        DataType item = TopItems.itemTypeOf(site.type(0));
        return new SketchFunctions(
                site, row -> TopItemsSummary.estimate(item, (List<?>) row.getFirst(), (Long) row.get(1)));
    }

    private static byte[] bytes(List<Object> row, int position) {
        return ((Bytes) row.get(position)).array();
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        VectorBuilder results = VectorBuilder.of(site.type(), count);
        for (int i = 0; i < count; i++) {
            List<Object> row = new ArrayList<>();
            for (Vector argument : arguments) {
                row.add(Objects.requireNonNull(Values.get(site.type(row.size()), argument, i)));
            }
            results.appendValue(body.apply(row));
        }
        return results.build();
    }
}
