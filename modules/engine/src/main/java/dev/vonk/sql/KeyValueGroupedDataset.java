package dev.vonk.sql;

import dev.vonk.sql.function.FlatMapGroupsFunction;
import dev.vonk.sql.function.MapFunction;
import dev.vonk.sql.function.MapGroupsFunction;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/// The result of [Dataset#groupByKey]. A group is held in memory whole.
public final class KeyValueGroupedDataset<K, T> {
    private final Dataset<T> values;
    private final Encoder<K> keys;
    private final Relation groups;

    KeyValueGroupedDataset(Dataset<T> values, MapFunction<T, K> key, Encoder<K> keys) {
        this.values = values;
        this.keys = keys;
        Encoder<T> encoder = values.encoder();
        Expr keyOfRow = TypedPlans.call(
                keys.schema(), List.of(TypedPlans.ALL), (_, row) -> keys.encode(key.call(encoder.decode(row))));
        groups = TypedPlans.gathered(values.encoded(), keyOfRow);
    }

    public <R> Dataset<R> mapGroups(MapGroupsFunction<K, T, R> code, Encoder<R> results) {
        return flatMapGroups(
                (key, group) -> Collections.singleton(code.call(key, group)).iterator(), results);
    }

    public <R> Dataset<R> flatMapGroups(FlatMapGroupsFunction<K, T, R> code, Encoder<R> results) {
        Encoder<T> encoder = values.encoder();
        return values.typed(
                TypedPlans.produce(
                        groups,
                        List.of(TypedPlans.ALL),
                        results,
                        group -> code.call(
                                keys.decode((List<?>) Objects.requireNonNull(group.getFirst())),
                                TypedPlans.decodeAll(group.getLast(), encoder))),
                results);
    }
}
