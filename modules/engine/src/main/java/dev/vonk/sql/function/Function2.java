package dev.vonk.sql.function;

import java.io.Serializable;

@FunctionalInterface
public interface Function2<A, B, R> extends Serializable {
    R call(A first, B second) throws Exception;
}
