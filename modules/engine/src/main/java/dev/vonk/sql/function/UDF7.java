package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF7<A, B, C, D, E, F, G, R> extends Serializable {
    @Nullable
    R call(A a, B b, C c, D d, E e, F f, G g) throws Exception;
}
