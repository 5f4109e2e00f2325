package dev.vonk.sql.function;

import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface MapGroupsFunction<K, T, R> extends Serializable {
    R call(K key, Iterator<T> values) throws Exception;
}
