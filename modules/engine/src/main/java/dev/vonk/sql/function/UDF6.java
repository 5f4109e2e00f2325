package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF6<A, B, C, D, E, F, R> extends Serializable {
    @Nullable
    R call(A a, B b, C c, D d, E e, F f) throws Exception;
}
