package dev.vonk.rdd;

import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.sql.function.Function2;
import java.util.Iterator;

/// An RDD whose next step runs as a barrier stage: all tasks start together, and if one fails all start again.
public final class RDDBarrier<T> {
    private final Rdd<T> rdd;

    RDDBarrier(Rdd<T> rdd) {
        this.rdd = rdd;
    }

    public <R> JavaRDD<R> mapPartitions(FlatMapFunction<Iterator<T>, R> function) {
        Parcel.checked(function);
        return transform((_, records, _) -> function.call(records));
    }

    public <R> JavaRDD<R> mapPartitionsWithIndex(Function2<Integer, Iterator<T>, Iterator<R>> function) {
        Parcel.checked(function);
        return transform((partition, records, _) -> function.call(partition, records));
    }

    private <R> JavaRDD<R> transform(Step.Body<T, R> body) {
        return new JavaRDD<>(new Rdd<>(rdd.context(), new Step.Transform<>(rdd, body, true), null));
    }
}
