package dev.vonk.sql.function;

import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface FlatMapFunction2<A, B, R> extends Serializable {
    Iterator<R> call(A first, B second) throws Exception;
}
