package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF2<A, B, R> {
    @Nullable
    R call(A a, B b) throws Exception;
}
