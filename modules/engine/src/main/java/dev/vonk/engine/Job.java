package dev.vonk.engine;

/// A handle on one action, by which any thread can follow it or cancel it.
public final class Job {
    /// Makes the action fail with OPERATION_CANCELED as soon as its tasks notice, or at once if it has not begun.
    public void cancel() {
        throw new UnsupportedOperationException();
    }

    /// From 0 to 1, by the share of the input that has been read.
    public double progress() {
        throw new UnsupportedOperationException();
    }
}
