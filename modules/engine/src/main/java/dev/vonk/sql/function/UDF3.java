package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF3<A, B, C, R> {
    @Nullable
    R call(A a, B b, C c) throws Exception;
}
