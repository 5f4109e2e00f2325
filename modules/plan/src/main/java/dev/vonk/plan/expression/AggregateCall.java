package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.plan.function.BatchCode;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// An aggregate function and its arguments. `count(*)` is `count` with none.
///
/// @param parameters the constants that set the function up, such as a percentile's fraction. They are kept apart
///     from the arguments, which rewrites may turn into columns.
/// @param orderSensitive whether the result depends on the order of the input, as with `first` and `collect_list`
/// @param code a user's aggregator, or null for a built-in
public record AggregateCall(
        String function,
        List<Expression> arguments,
        List<Expression.Literal> parameters,
        boolean distinct,
        @Nullable Expression filter,
        DataType type,
        boolean nullable,
        boolean orderSensitive,
        Mode mode,
        BatchCode.@Nullable Aggregate code) {
    public AggregateCall(
            String function,
            List<Expression> arguments,
            List<Expression.Literal> parameters,
            boolean distinct,
            @Nullable Expression filter,
            DataType type,
            boolean nullable,
            boolean orderSensitive,
            Mode mode) {
        this(function, arguments, parameters, distinct, filter, type, nullable, orderSensitive, mode, null);
    }

    /// The boxed value of a parameter.
    public Object parameter(int position) {
        return Objects.requireNonNull(parameters.get(position).value());
    }

    /// The same call with `change` applied to each argument and to the filter.
    public AggregateCall mapExpressions(UnaryOperator<Expression> change) {
        return new AggregateCall(
                function,
                arguments.stream().map(change).toList(),
                parameters,
                distinct,
                filter == null ? null : change.apply(filter),
                type,
                nullable,
                orderSensitive,
                mode,
                code);
    }

    public AggregateCall withArguments(List<Expression> others) {
        return new AggregateCall(
                function, others, parameters, distinct, filter, type, nullable, orderSensitive, mode, code);
    }

    public AggregateCall with(boolean isDistinct, @Nullable Expression rowFilter) {
        return new AggregateCall(
                function, arguments, parameters, isDistinct, rowFilter, type, nullable, orderSensitive, mode, code);
    }
}
