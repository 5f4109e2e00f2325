package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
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
                    Variance.FUNCTIONS)
            .flatMap(List::stream)
            .toList();
    private static final Map<String, AggregateFunction> BY_NAME = index();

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
        AggregateFunction function = named(name);
        return function.binder().apply(new Binding(function.names().getFirst(), name, arguments, mode));
    }

    public static Accumulator accumulator(AggregateCall call) {
        return named(call.function()).accumulator().apply(call);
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
