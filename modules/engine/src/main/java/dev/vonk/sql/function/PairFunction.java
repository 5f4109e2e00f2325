package dev.vonk.sql.function;

import dev.vonk.rdd.Tuple2;
import java.io.Serializable;

@FunctionalInterface
public interface PairFunction<T, K, V> extends Serializable {
    Tuple2<K, V> call(T value) throws Exception;
}
