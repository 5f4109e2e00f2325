package dev.vonk.sql.function;

@FunctionalInterface
public interface ReduceFunction<T> {
    T call(T left, T right) throws Exception;
}
