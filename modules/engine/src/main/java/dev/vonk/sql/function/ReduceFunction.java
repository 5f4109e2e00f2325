package dev.vonk.sql.function;

import java.io.Serializable;

@FunctionalInterface
public interface ReduceFunction<T> extends Serializable {
    T call(T left, T right) throws Exception;
}
