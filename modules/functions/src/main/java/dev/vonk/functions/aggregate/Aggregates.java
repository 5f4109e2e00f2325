package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.sketch.BitmapSummary;
import dev.vonk.functions.sketch.CountMinSummary;
import dev.vonk.functions.sketch.Sketches;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.function.Accumulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// The built-in aggregate functions, by their lower-case names. Each family declares its own.
public final class Aggregates {
    private static final List<AggregateFunction> DECLARED = Stream.of(
                    Count.FUNCTIONS,
                    Sum.FUNCTIONS,
                    Average.FUNCTIONS,
                    Extreme.FUNCTIONS,
                    FirstOrLast.FUNCTIONS,
                    Variance.FUNCTIONS,
                    Shape.FUNCTIONS,
                    Covariance.FUNCTIONS,
                    Folds.FUNCTIONS,
                    ExtremeBy.FUNCTIONS,
                    CollectList.FUNCTIONS,
                    CollectSet.FUNCTIONS,
                    ListAgg.FUNCTIONS,
                    MostFrequent.FUNCTIONS,
                    Percentiles.FUNCTIONS,
                    ApproximatePercentiles.FUNCTIONS,
                    HyperLogLog.FUNCTIONS,
                    Histogram.FUNCTIONS,
                    BitmapSummary.FUNCTIONS,
                    CountMinSummary.FUNCTIONS,
                    VariantSchemaSummary.FUNCTIONS,
                    Sketches.FUNCTIONS)
            .flatMap(List::stream)
            .toList();
    private static final Map<String, AggregateFunction> BY_NAME = index();
    private static final Set<String> TAKING_ORDER = Set.of("listagg", "mode", "percentile_cont", "percentile_disc");

    private Aggregates() {}

    public static List<AggregateFunction> declarations() {
        return DECLARED;
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    public static boolean exists(String name) {
        return BY_NAME.containsKey(name);
    }

    /// Checks the arguments, casts them as Spark would, and returns the typed call, with no DISTINCT and no
    /// filter. The call has the function's first name, whichever alias was used.
    public static AggregateCall bind(String name, List<Expression> arguments, Mode mode) {
        return bind(name, arguments, List.of(), false, mode);
    }

    /// The same for a call that may have DISTINCT, and keys in WITHIN GROUP.
    public static AggregateCall bind(
            String name, List<Expression> arguments, List<SortKey> order, boolean distinct, Mode mode) {
        AggregateFunction function = named(name);
        String firstName = function.names().getFirst();
        if (!order.isEmpty() && !TAKING_ORDER.contains(firstName)) {
            throw VonkException.analysis(
                    "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", "`" + name + "` takes no WITHIN GROUP.");
        }
        if (distinct && arguments.stream().anyMatch(argument -> Types.contains(argument.type(), SimpleType.VARIANT))) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
                    "Variants cannot be compared, so `" + name + "` takes no DISTINCT for them.");
        }
        return function.binder()
                .apply(new Binding(firstName, name, arguments, order, distinct, mode))
                .with(distinct, null);
    }

    public static Accumulator accumulator(AggregateCall call) {
        return call.code() != null
                ? call.code().open()
                : named(call.function()).accumulator().apply(call);
    }

    private static AggregateFunction named(String name) {
        AggregateFunction function = BY_NAME.get(name);
        if (function == null) {
            throw VonkException.analysis("UNRESOLVED_ROUTINE", "There is no aggregate function `" + name + "`.");
        }
        return function;
    }

    private static Map<String, AggregateFunction> index() {
        Map<String, AggregateFunction> byName = new HashMap<>();
        for (AggregateFunction function : DECLARED) {
            for (String name : function.names()) {
                byName.put(name, function);
            }
        }
        return Map.copyOf(byName);
    }
}
