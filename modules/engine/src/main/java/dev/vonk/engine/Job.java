package dev.vonk.engine;

import dev.vonk.engine.scheduler.JobState;

/// A handle on one action, by which any thread can follow it or cancel it.
public final class Job {
    final JobState state = new JobState();

    /// Makes the action fail with OPERATION_CANCELED as soon as its tasks notice, or at once if it has not begun.
    public void cancel() {
        state.cancel();
    }

    /// From 0 to 1, by the share of the input that has been read.
    public double progress() {
        return state.progress();
    }
}
