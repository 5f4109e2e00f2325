package dev.vonk.sql.function;

import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF7<A, B, C, D, E, F, G, R> {
    @Nullable
    R call(A a, B b, C c, D d, E e, F f, G g) throws Exception;
}
