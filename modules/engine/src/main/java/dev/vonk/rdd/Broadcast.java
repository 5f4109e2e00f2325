package dev.vonk.rdd;

import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.closure.Attachment;
import org.jspecify.annotations.Nullable;

/// A value that all tasks read and none changes. Unlike what a function captures, it is not copied for each task.
public final class Broadcast<T extends @Nullable Object> {
    private final long id;
    private volatile @Nullable Attachment<T> held;

    /// For the engine.
    public Broadcast(long id, T value) {
        this.id = id;
        held = new Attachment<>(value);
    }

    public long id() {
        return id;
    }

    public T value() {
        Attachment<T> known = held;
        if (known == null) {
            throw RddContext.invalid(this + " was used after destroy()");
        }
        return known.value();
    }

    public T getValue() {
        return value();
    }

    /// Executors drop their copies by themselves, when they need the memory.
    public void unpersist() {}

    public void unpersist(boolean blocking) {}

    public void destroy() {
        held = null;
    }

    @Override
    public String toString() {
        return "Broadcast(" + id + ")";
    }
}
