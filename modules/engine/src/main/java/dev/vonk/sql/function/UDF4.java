package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF4<A, B, C, D, R> extends Serializable {
    @Nullable
    R call(A a, B b, C c, D d) throws Exception;
}
