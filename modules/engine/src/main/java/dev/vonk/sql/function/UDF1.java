package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF1<A, R> extends Serializable {
    @Nullable
    R call(A a) throws Exception;
}
