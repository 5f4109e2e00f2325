package dev.vonk.sql.function;

import java.io.Serializable;

@FunctionalInterface
public interface DoubleFunction<T> extends Serializable {
    double call(T value) throws Exception;
}
