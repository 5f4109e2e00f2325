package dev.vonk.engine;

import dev.vonk.engine.scheduler.JobState;
import dev.vonk.engine.scheduler.Profiler;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A handle on one action, by which any thread can follow it or cancel it.
public final class Job {
    private static final ScopedValue<Job> OWNER = ScopedValue.newInstance();

    final JobState state = new JobState();
    private volatile Consumer<Profiler> listener = _ -> {};

    /// Makes the action fail with OPERATION_CANCELED as soon as its tasks notice, or at once if it has not begun.
    public void cancel() {
        state.cancel();
    }

    /// Runs `work`, and takes the RDD jobs that it starts on this thread for its own.
    public void owning(Runnable work) {
        ScopedValue.where(OWNER, this).run(work);
    }

    public static @Nullable Job owner() {
        return OWNER.isBound() ? OWNER.get() : null;
    }

    public JobState state() {
        return state;
    }

    /// From 0 to 1, by the share of the input that has been read.
    public double progress() {
        return state.progress();
    }

    /// Tells `onStart` of each query that the action starts from now on.
    public void onQuery(Consumer<Profiler> onStart) {
        listener = onStart;
    }

    void started(Profiler query) {
        listener.accept(query);
    }
}
