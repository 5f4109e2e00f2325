package dev.vonk.functions.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import java.util.List;
import java.util.function.Function;

/// All that is known of one aggregate function.
///
/// @param names the name that plans use, then its aliases
/// @param example a query with one row and one column, which the tests run
/// @param exampleResult that value, cast to a string
/// @param binder checks and casts the arguments, and works out the result's type
/// @param accumulator makes the state for a call that `binder` returned
public record AggregateFunction(
        List<String> names,
        String description,
        String example,
        String exampleResult,
        Function<Binding, AggregateCall> binder,
        Function<AggregateCall, Accumulator> accumulator) {}
