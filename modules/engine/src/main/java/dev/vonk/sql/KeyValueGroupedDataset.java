package dev.vonk.sql;

import dev.vonk.sql.function.FlatMapGroupsFunction;
import dev.vonk.sql.function.MapFunction;
import dev.vonk.sql.function.MapGroupsFunction;
import dev.vonk.syntax.Expr;
import java.util.Collections;
import java.util.List;

/// The result of [Dataset#groupByKey].
public final class KeyValueGroupedDataset<K, T> {
    private final Dataset<T> values;
    private final Encoder<K> keys;
    private final Expr keyOfRow;

    KeyValueGroupedDataset(Dataset<T> values, MapFunction<T, K> key, Encoder<K> keys) {
        this.values = values;
        this.keys = keys;
        Encoder<T> encoder = values.encoder();
        keyOfRow = TypedPlans.call(
                keys.schema(), List.of(TypedPlans.ALL), (_, row) -> keys.encode(key.call(encoder.decode(row))));
    }

    public <R> Dataset<R> mapGroups(MapGroupsFunction<K, T, R> code, Encoder<R> results) {
        return flatMapGroups(
                (key, group) -> Collections.singleton(code.call(key, group)).iterator(), results);
    }

    public <R> Dataset<R> flatMapGroups(FlatMapGroupsFunction<K, T, R> code, Encoder<R> results) {
        return values.typed(
                TypedPlans.rows(
                        values.encoded(),
                        keyOfRow,
                        new LambdaRows<K, T, R>(code::call, false, keys, values.encoder(), results)),
                results);
    }
}
