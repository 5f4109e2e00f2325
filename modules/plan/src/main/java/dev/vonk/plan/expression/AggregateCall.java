package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// An aggregate function and its arguments. `count(*)` is `count` with none.
///
/// @param orderSensitive whether the result depends on the order of the input, as with `first` and `collect_list`
public record AggregateCall(
        String function,
        List<Expression> arguments,
        boolean distinct,
        @Nullable Expression filter,
        DataType type,
        boolean nullable,
        boolean orderSensitive,
        Mode mode) {
    /// The same call with `change` applied to each argument and to the filter.
    public AggregateCall mapExpressions(UnaryOperator<Expression> change) {
        return new AggregateCall(
                function,
                arguments.stream().map(change).toList(),
                distinct,
                filter == null ? null : change.apply(filter),
                type,
                nullable,
                orderSensitive,
                mode);
    }

    public AggregateCall with(boolean isDistinct, @Nullable Expression rowFilter) {
        return new AggregateCall(function, arguments, isDistinct, rowFilter, type, nullable, orderSensitive, mode);
    }
}
