package dev.vonk.sql.function;

import java.util.Iterator;

@FunctionalInterface
public interface MapPartitionsFunction<T, R> {
    Iterator<R> call(Iterator<T> values) throws Exception;
}
