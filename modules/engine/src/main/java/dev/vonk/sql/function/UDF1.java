package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF1<A, R> {
    @Nullable
    R call(A a) throws Exception;
}
