package dev.vonk.workers.jvm;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.function.BatchCode;
import java.util.List;

/// A Java or Scala function that a client sent or named. This is plain data. As in Spark, each task makes its own
/// objects of it, so what a function captures need not be safe for threads.
///
/// @param payload the serialised function with its encoders, or the name of its class
/// @param declared the type of result that the client gave, or NULL
public record JvmFunction(
        String name,
        Form form,
        Bytes payload,
        SessionClasses classes,
        Conversions conversions,
        DataType declared,
        boolean nullable,
        boolean deterministic) {
    public enum Form {
        /// A `udf`, which takes its arguments one by one.
        FUNCTION,
        /// The name of a class that is one of `UDF0` to `UDF22`.
        FUNCTION_CLASS,
        /// A typed filter or key, whose one argument is the row as a struct.
        ROW_FUNCTION,
        /// A `udaf`, whose arguments make one object.
        AGGREGATOR,
        /// The name of a `UserDefinedAggregateFunction`.
        AGGREGATOR_CLASS,
        /// An `Aggregator` as a typed column, whose one argument is the row as a struct.
        ROW_AGGREGATOR,
        /// The function of `Dataset.reduce`, with the same argument.
        REDUCER,
        /// A function of the iterators over a partition, a group, or a group of two inputs.
        ROWS
    }

    /// The session's settings that say how values become objects, and back.
    ///
    /// @param javaTime whether a `Row` holds `LocalDate` and `Instant` rather than `java.sql`'s classes
    public record Conversions(boolean ansi, boolean caseSensitive, boolean javaTime) {}

    public BatchCode code() {
        return fitted(new LoadedFunction.Signature(List.of(), declared, false, false, false, false));
    }

    /// The payload may be large, and may hold secrets.
    @Override
    public String toString() {
        return name;
    }

    /// The name that Spark gives the typed column of an aggregator.
    public String aggregatorName() {
        return unpacked().aggregatorName();
    }

    /// Fails now if the function cannot be loaded.
    public void check() {
        var _ = unpacked();
    }

    private LoadedFunction.Unfitted unpacked() {
        return classes.client().library().instance(LoadedFunction.Unfitted.class, "Packet", this, classes.loader());
    }

    private BatchCode.Bound bind(List<DataType> given) {
        LoadedFunction.Signature signature = load(LoadedFunction.class, given).signature();
        return new BatchCode.Bound(
                fitted(signature),
                signature.parameters(),
                (nullable && !signature.neverNull()) || (signature.skipsNulls() && !signature.strict()),
                signature.strict(),
                deterministic);
    }

    private BatchCode fitted(LoadedFunction.Signature signature) {
        return switch (form) {
            case FUNCTION, FUNCTION_CLASS, ROW_FUNCTION -> new Scalar(this, signature);
            case AGGREGATOR, AGGREGATOR_CLASS, ROW_AGGREGATOR, REDUCER -> new Aggregate(this, signature);
            case ROWS -> new Rows(this, signature);
        };
    }

    private <T> T load(Class<T> type, List<DataType> given) {
        String bridge = switch (form) {
            case FUNCTION, FUNCTION_CLASS, ROW_FUNCTION -> "ScalarCall";
            case AGGREGATOR, AGGREGATOR_CLASS, ROW_AGGREGATOR, REDUCER -> "AggregatorCall";
            case ROWS -> "RowsCall";
        };
        ClassLoader loader = classes.loader();
        return BatchCode.guarded(
                name, loader, () -> classes.client().library().instance(type, bridge, this, loader, given));
    }

    record Scalar(JvmFunction function, LoadedFunction.Signature signature) implements BatchCode.Scalar {
        @Override
        public String name() {
            return function.name;
        }

        @Override
        public DataType type() {
            return signature.result();
        }

        @Override
        public Bound bind(List<DataType> given) {
            return function.bind(given);
        }

        @Override
        public BatchCode.Scalar.Instance open() {
            return function.load(LoadedFunction.Scalar.class, signature.parameters());
        }
    }

    record Aggregate(JvmFunction function, LoadedFunction.Signature signature) implements BatchCode.Aggregate {
        @Override
        public String name() {
            return function.name;
        }

        @Override
        public DataType type() {
            return signature.result();
        }

        @Override
        public Bound bind(List<DataType> given) {
            return function.bind(given);
        }

        @Override
        public Accumulator open() {
            return function.load(LoadedFunction.Aggregate.class, signature.parameters());
        }
    }

    record Rows(JvmFunction function, LoadedFunction.Signature signature) implements BatchCode.Rows {
        @Override
        public String name() {
            return function.name;
        }

        @Override
        public DataType type() {
            return signature.result();
        }

        @Override
        public Bound bind(List<DataType> given) {
            return function.bind(given);
        }

        @Override
        public boolean rowByRow() {
            return signature.rowByRow();
        }

        @Override
        public BatchCode.Rows.Instance open() {
            return function.load(LoadedFunction.Rows.class, signature.parameters());
        }
    }
}
