package dev.vonk.engine;

import dev.vonk.engine.scheduler.JobState;
import dev.vonk.engine.scheduler.Profiler;
import java.util.function.Consumer;

/// A handle on one action, by which any thread can follow it or cancel it.
public final class Job {
    final JobState state = new JobState();
    private volatile Consumer<Profiler> listener = _ -> {};

    /// Makes the action fail with OPERATION_CANCELED as soon as its tasks notice, or at once if it has not begun.
    public void cancel() {
        state.cancel();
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
