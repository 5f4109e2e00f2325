package dev.vonk.rdd;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public final class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
    private final List<T> values = Collections.synchronizedList(new ArrayList<>());

    @Override
    public boolean isZero() {
        return values.isEmpty();
    }

    @Override
    public CollectionAccumulator<T> copy() {
        CollectionAccumulator<T> copy = new CollectionAccumulator<>();
        copy.merge(this);
        return copy;
    }

    @Override
    public CollectionAccumulator<T> copyAndReset() {
        return new CollectionAccumulator<>();
    }

    @Override
    public void reset() {
        values.clear();
    }

    @Override
    public void add(T value) {
        target(this).values.add(value);
    }

    @Override
    public void merge(AccumulatorV2<T, List<T>> other) {
        values.addAll(other.value());
    }

    @Override
    public List<T> value() {
        return Collections.unmodifiableList(new ArrayList<>(values));
    }
}
