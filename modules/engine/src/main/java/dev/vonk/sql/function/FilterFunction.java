package dev.vonk.sql.function;

import java.io.Serializable;

@FunctionalInterface
public interface FilterFunction<T> extends Serializable {
    boolean call(T value) throws Exception;
}
