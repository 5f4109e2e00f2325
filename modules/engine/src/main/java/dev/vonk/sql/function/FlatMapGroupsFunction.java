package dev.vonk.sql.function;

import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface FlatMapGroupsFunction<K, T, R> extends Serializable {
    Iterator<R> call(K key, Iterator<T> values) throws Exception;
}
