package dev.vonk.sql.function;

import java.util.Iterator;

@FunctionalInterface
public interface FlatMapGroupsFunction<K, T, R> {
    Iterator<R> call(K key, Iterator<T> values) throws Exception;
}
