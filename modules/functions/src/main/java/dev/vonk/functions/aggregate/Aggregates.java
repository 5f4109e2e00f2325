package dev.vonk.functions.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.function.Accumulator;
import java.util.List;
import java.util.Set;

/// The built-in aggregate functions, by their lower-case names.
public final class Aggregates {
    private Aggregates() {}

    public static Set<String> names() {
        throw new UnsupportedOperationException();
    }

    public static boolean exists(String name) {
        throw new UnsupportedOperationException();
    }

    /// Checks the arguments, casts them as Spark would, and returns the typed call, with no DISTINCT and no
    /// filter.
    public static AggregateCall bind(String name, List<Expression> arguments, Mode mode) {
        throw new UnsupportedOperationException();
    }

    public static Accumulator accumulator(AggregateCall call) {
        throw new UnsupportedOperationException();
    }
}
