package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF3<A, B, C, R> extends Serializable {
    @Nullable
    R call(A a, B b, C c) throws Exception;
}
