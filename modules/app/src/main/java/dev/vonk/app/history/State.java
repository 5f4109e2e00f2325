package dev.vonk.app.history;

/// Of a job, a stage or a task.
public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED
}
