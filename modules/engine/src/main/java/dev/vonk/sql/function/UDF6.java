package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF6<A, B, C, D, E, F, R> {
    @Nullable
    R call(A a, B b, C c, D d, E e, F f) throws Exception;
}
