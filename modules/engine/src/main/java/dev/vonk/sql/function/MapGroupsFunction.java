package dev.vonk.sql.function;

import java.util.Iterator;

@FunctionalInterface
public interface MapGroupsFunction<K, T, R> {
    R call(K key, Iterator<T> values) throws Exception;
}
