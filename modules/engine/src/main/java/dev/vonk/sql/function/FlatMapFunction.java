package dev.vonk.sql.function;

import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface FlatMapFunction<T, R> extends Serializable {
    Iterator<R> call(T value) throws Exception;
}
