package dev.vonk.sql.function;

import java.util.Iterator;

@FunctionalInterface
public interface FlatMapFunction<T, R> {
    Iterator<R> call(T value) throws Exception;
}
