package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF0<R> {
    @Nullable
    R call() throws Exception;
}
