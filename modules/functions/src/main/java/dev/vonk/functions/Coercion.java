package dev.vonk.functions;

import dev.vonk.data.type.DataType;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Optional;

/// Spark's rules for bringing values of different types together.
public final class Coercion {
    private Coercion() {}

    /// The type that all of `types` widen to, as in UNION, VALUES, CASE and IN.
    public static Optional<DataType> commonType(List<DataType> types, Mode mode) {
        throw new UnsupportedOperationException();
    }
}
