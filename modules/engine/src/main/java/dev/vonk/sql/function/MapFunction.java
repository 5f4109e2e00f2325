package dev.vonk.sql.function;

@FunctionalInterface
public interface MapFunction<T, R> {
    R call(T value) throws Exception;
}
