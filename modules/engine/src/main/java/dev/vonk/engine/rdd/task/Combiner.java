package dev.vonk.engine.rdd.task;

import dev.vonk.engine.rdd.codec.Group;
import dev.vonk.sql.function.Function;
import dev.vonk.sql.function.Function2;
import java.io.Serializable;

/// How the values of a key become one.
///
/// @param keepsValues whether the result holds on to every value
public record Combiner<V, C>(
        Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, boolean keepsValues)
        implements Serializable {
    public static <V> Combiner<V, Group<V>> grouping() {
        return new Combiner<>(value -> new Group<V>().with(value), Group::with, Group::withAll, true);
    }

    /// The combiner whose values are the results of this one.
    public Combiner<C, C> merging() {
        return new Combiner<>(partial -> partial, merge, merge, keepsValues);
    }
}
