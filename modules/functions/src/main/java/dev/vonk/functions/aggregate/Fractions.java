package dev.vonk.functions.aggregate;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.Objects;

/// The fraction, or the array of them, that a percentile function is asked for.
record Fractions(List<Double> values, boolean isArray) {
    /// Checks the argument at `position`.
    static Literal bind(Binding use, int position) {
        Literal constant = use.required(
                position,
                use.type(position) instanceof ArrayType ? new ArrayType(SimpleType.DOUBLE, true) : SimpleType.DOUBLE);
        if (constant.value() instanceof List<?> list && list.stream().anyMatch(Objects::isNull)) {
            throw use.wrongType(position, "an array with no nulls");
        }
        for (double fraction : of(constant).values) {
            if (!(fraction >= 0 && fraction <= 1)) {
                throw use.mismatch("VALUE_OUT_OF_RANGE", position, "must be from 0 to 1, not " + fraction);
            }
        }
        return constant;
    }

    static Fractions of(Literal constant) {
        return constant.value() instanceof List<?> list
                ? new Fractions(list.stream().map(Double.class::cast).toList(), true)
                : new Fractions(List.of((Double) Objects.requireNonNull(constant.value())), false);
    }

    DataType resultType(DataType element) {
        return isArray ? new ArrayType(element, false) : element;
    }
}
