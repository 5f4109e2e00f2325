package dev.vonk.functions.loop;

import java.lang.reflect.Method;
import java.util.List;

/// All that tells one generated loop from another. It is a description only: [LoopEmitter] turns it into code.
///
/// @param operands one for each parameter of the method
/// @param selects whether the loop lists the rows whose result is true, rather than storing results
public record LoopShape(Method method, List<Operand> operands, NullRows nullRows, boolean selects) {
    /// @param type the parameter's type; for state, the class of the object itself, so that calls on it are direct
    /// @param constant whether all rows have the same value
    public record Operand(Carrier carrier, Class<?> type, boolean constant) {}

    public enum NullRows {
        /// There are none, or computing them does no harm.
        IGNORED,
        /// They are computed but never selected, which needs no branch.
        MASKED,
        SKIPPED
    }

    public Carrier result() {
        return Carrier.of(method.getReturnType());
    }
}
