package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The plans behind the typed operations. Each is an ordinary plan around a call of the user's code, which returns an
/// array of rows for a generator to spread.
final class TypedPlans {
    static final Expr ALL = new Expr.Star(List.of(), null, null);

    interface Producer<R> {
        Iterator<R> call(List<@Nullable Object> arguments) throws Exception;
    }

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

    /// The rows that `producer` makes from `arguments` of each row of `input`.
    static <R> Relation produce(Relation input, List<Expr> arguments, Encoder<R> encoder, Producer<R> producer) {
        return new Relation.Project(
                input,
                List.of(Expr.Call.of("inline", call(new ArrayType(encoder.schema(), false), arguments, (_, values) -> {
                    List<List<?>> rows = new ArrayList<>();
                    producer.call(values).forEachRemaining(result -> rows.add(encoder.encode(result)));
                    return rows;
                }))));
    }

    /// A row for each value of `key`, with the columns `key` and `rows`: the input's rows as structs, in order.
    static Relation gathered(Relation input, Expr key) {
        Relation keyed = new Relation.Project(
                input, List.of(new Expr.Alias(key, "key"), new Expr.Alias(Expr.Call.of("struct", ALL), "row")));
        return new Relation.Aggregate(
                keyed,
                List.of(named("key")),
                List.of(new Expr.Alias(Expr.Call.of("collect_list", named("row")), "rows")));
    }

    /// The objects in the `rows` of [#gathered].
    static <T> Iterator<T> decodeAll(@Nullable Object rows, Encoder<T> encoder) {
        return ((List<?>) Objects.requireNonNull(rows))
                .stream().map(row -> encoder.decode((List<?>) row)).iterator();
    }

    static Expr call(DataType type, List<Expr> arguments, UserDefinedFunction.Body body) {
        return new Expr.UserCall("lambda", new UserDefinedFunction(type, body).code, arguments);
    }

    static Expr named(String column) {
        return new Expr.Name(List.of(column), null, null);
    }
}
