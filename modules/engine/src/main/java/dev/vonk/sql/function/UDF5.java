package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF5<A, B, C, D, E, R> {
    @Nullable
    R call(A a, B b, C c, D d, E e) throws Exception;
}
