package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The plans behind the typed operations: calls of the user's code, and [LambdaRows] where it makes rows.
final class TypedPlans {
    static final Expr ALL = new Expr.Star(List.of(), null, null);

    private TypedPlans() {}

    /// `input` with exactly the encoder's columns, found by name and cast to its types.
    static Relation conformed(Relation input, StructType given, Encoder<?> encoder) {
        List<Field> wanted = encoder.schema().fields();
        if (!encoder.spreads()) {
            if (given.fields().size() != 1) {
                throw VonkException.analysis(
                        "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
                        "A single value cannot be made from " + given.fields().size() + " columns.");
            }
            input = new Relation.ToDf(input, List.of("value"), null);
        }
        Relation present = new Relation.Project(
                input, wanted.stream().map(field -> named(field.name())).toList());
        return new Relation.Verb(
                present,
                new FrameVerb.Conform(new StructType(wanted.stream()
                        .map(field -> new Field(field.name(), field.type(), true))
                        .toList())));
    }

    /// The rows that `code` makes of the partitions of `input`, or of its groups by `key`.
    static Relation rows(Relation input, @Nullable Expr key, LambdaRows<?, ?, ?> code) {
        return new Relation.UserRows(List.of(new Relation.UserInput(input, key, List.of())), code);
    }

    /// The results of `each` for all of `values`, made as they are asked for.
    static <T, R> Iterator<R> flatten(Iterator<T> values, FlatMapFunction<T, R> each) {
        return new Iterator<>() {
            private Iterator<R> results = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!results.hasNext() && values.hasNext()) {
                    results = BatchCode.guarded(
                            "lambda", Thread.currentThread().getContextClassLoader(), () -> each.call(values.next()));
                }
                return results.hasNext();
            }

            @Override
            public R next() {
                var _ = hasNext();
                return results.next();
            }
        };
    }

    static Expr call(DataType type, List<Expr> arguments, UserDefinedFunction.Body body) {
        return new Expr.UserCall("lambda", new UserDefinedFunction(type, body).code, arguments);
    }

    static Expr named(String column) {
        return new Expr.Name(List.of(column), null, null);
    }
}
