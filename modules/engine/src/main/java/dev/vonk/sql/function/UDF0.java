package dev.vonk.sql.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface UDF0<R> extends Serializable {
    @Nullable
    R call() throws Exception;
}
