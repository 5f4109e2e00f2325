package dev.vonk.rdd;

import dev.vonk.engine.rdd.task.Task;
import java.io.Serializable;
import java.util.Map;

/// A total that tasks add to and the driver reads. Each task gets an empty copy, which is merged into the original
/// once for its partition, however often the task has to run.
public abstract class AccumulatorV2<I, O> implements Serializable {
    private static final long serialVersionUID = 1;

    private Optional<String> name = Optional.empty();
    private boolean ownedByTask;

    protected AccumulatorV2() {}

    public abstract boolean isZero();

    public abstract AccumulatorV2<I, O> copy();

    public abstract void reset();

    public abstract void add(I value);

    public abstract void merge(AccumulatorV2<I, O> other);

    public abstract O value();

    public AccumulatorV2<I, O> copyAndReset() {
        AccumulatorV2<I, O> copy = copy();
        copy.reset();
        return copy;
    }

    public final Optional<String> name() {
        return name;
    }

    final void setName(String given) {
        name = Optional.of(given);
    }

    /// The copy to add to. A task that finds the original in a static field must not add to that.
    static <A extends AccumulatorV2<?, ?>> A target(A accumulator) {
        return ((AccumulatorV2<?, ?>) accumulator).ownedByTask ? accumulator : Task.ownCopy(accumulator);
    }

    /// For the engine.
    public final synchronized AccumulatorV2<I, O> copyForTask() {
        AccumulatorV2<I, O> copy = copyAndReset();
        copy.name = name;
        copy.ownedByTask = true;
        return copy;
    }

    /// For the engine: merges a task's copies into their originals.
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    public static void mergeAll(Map<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> copies) {
        copies.forEach((original, copy) -> {
            synchronized (original) {
                ((AccumulatorV2<Object, Object>) original).merge((AccumulatorV2<Object, Object>) copy);
            }
        });
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(name: " + name.orNull() + ", value: " + value() + ")";
    }
}
