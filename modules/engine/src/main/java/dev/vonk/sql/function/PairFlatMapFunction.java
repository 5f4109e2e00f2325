package dev.vonk.sql.function;

import dev.vonk.rdd.Tuple2;
import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface PairFlatMapFunction<T, K, V> extends Serializable {
    Iterator<Tuple2<K, V>> call(T value) throws Exception;
}
