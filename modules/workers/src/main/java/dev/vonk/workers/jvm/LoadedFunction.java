package dev.vonk.workers.jvm;

import dev.vonk.data.type.DataType;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.function.BatchCode;
import java.util.List;

/// One copy of a [JvmFunction] as objects, fitted to the types of its arguments. The bridge implements it.
public interface LoadedFunction {
    /// @param parameters the types to which the arguments must be cast
    /// @param skipsNulls whether a null for some parameter gives null with no call
    /// @param strict whether that is so for every parameter
    /// @param neverNull whether its encoder rules out null, whatever the client says
    /// @param rowByRow see [BatchCode.Rows#rowByRow]
    record Signature(
            List<DataType> parameters,
            DataType result,
            boolean skipsNulls,
            boolean strict,
            boolean neverNull,
            boolean rowByRow) {}

    Signature signature();

    /// What is known of a function before it has arguments.
    interface Unfitted {
        String aggregatorName();
    }

    interface Scalar extends LoadedFunction, BatchCode.Scalar.Instance {}

    interface Aggregate extends LoadedFunction, Accumulator {}

    interface Rows extends LoadedFunction, BatchCode.Rows.Instance {}
}
