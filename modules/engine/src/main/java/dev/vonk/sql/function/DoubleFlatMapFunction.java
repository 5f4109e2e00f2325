package dev.vonk.sql.function;

import java.io.Serializable;
import java.util.Iterator;

@FunctionalInterface
public interface DoubleFlatMapFunction<T> extends Serializable {
    Iterator<Double> call(T value) throws Exception;
}
