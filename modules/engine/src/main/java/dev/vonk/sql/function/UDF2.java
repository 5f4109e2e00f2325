package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF2<A, B, R> extends Serializable {
    @Nullable
    R call(A a, B b) throws Exception;
}
