package dev.vonk.sql.function;

@FunctionalInterface
public interface FilterFunction<T> {
    boolean call(T value) throws Exception;
}
