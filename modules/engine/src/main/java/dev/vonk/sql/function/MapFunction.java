package dev.vonk.sql.function;

import java.io.Serializable;

@FunctionalInterface
public interface MapFunction<T, R> extends Serializable {
    R call(T value) throws Exception;
}
