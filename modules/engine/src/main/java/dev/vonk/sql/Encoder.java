package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.rdd.Tuple2;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// How the objects of a [Dataset] become rows, and back. [Encoders] makes these.
public final class Encoder<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final Recipe recipe;
    private final transient Binding binding;
    /// Whether an object's members are the columns. Otherwise it is the one column `value`.
    private final boolean spreads;

    /// A Java type with its SQL type, and the conversions from and to the engine's boxed values. Neither sees a
    /// null.
    record Binding(
            DataType type,
            boolean nullable,
            Function<Object, @Nullable Object> encoder,
            Function<Object, @Nullable Object> decoder) {
        @Nullable
        Object encode(@Nullable Object value) {
            return value == null ? null : encoder.apply(value);
        }

        @Nullable
        Object decode(@Nullable Object boxed) {
            if (boxed == null && !nullable) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "NOT_NULL_ASSERT_VIOLATION",
                        "A null cannot become a Java primitive. Use its wrapper class.");
            }
            return boxed == null ? null : decoder.apply(boxed);
        }
    }

    /// What travels to an executor, as a binding holds reflective objects.
    interface Recipe extends Serializable {
        Binding bind();
    }

    Encoder(Recipe recipe) {
        this.recipe = recipe;
        binding = recipe.bind();
        spreads = binding.type instanceof StructType;
    }

    private Object readResolve() {
        return new Encoder<T>(recipe);
    }

    static <A, B> Encoder<Tuple2<A, B>> pair(Encoder<A> first, Encoder<B> second) {
        return new Encoder<>(() -> pair(first.binding, second.binding));
    }

    @SuppressWarnings("NullAway") // As in Spark, a pair may hold nulls.
    private static Binding pair(Binding left, Binding right) {
        return new Binding(
                new StructType(List.of(new Field("_1", left.type, true), new Field("_2", right.type, true))),
                true,
                pair -> Arrays.asList(left.encode(((Tuple2<?, ?>) pair)._1), right.encode(((Tuple2<?, ?>) pair)._2)),
                row -> new Tuple2<>(left.decode(((List<?>) row).getFirst()), right.decode(((List<?>) row).getLast())));
    }

    public StructType schema() {
        return spreads
                ? (StructType) binding.type
                : new StructType(List.of(new Field("value", binding.type, binding.nullable)));
    }

    boolean spreads() {
        return spreads;
    }

    List<?> encode(T value) {
        Object boxed = binding.encode(value);
        return spreads
                ? (List<?>) Objects.requireNonNull(boxed, "a row of a dataset cannot be null")
                : Collections.singletonList(boxed);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // As in Spark, a null value arrives as null.
    T decode(List<?> row) {
        return (T) binding.decode(spreads ? row : row.getFirst());
    }
}
