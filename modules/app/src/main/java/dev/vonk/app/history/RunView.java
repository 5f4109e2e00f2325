package dev.vonk.app.history;

/// A run as the pages see it, whether it is this process or a log.
public interface RunView {
    enum Life {
        RUNNING,
        FINISHED,
        /// Its process has gone without ending the log.
        CRASHED
    }

    RunInfo info();

    RunStatus status();

    Life life();

    JobStore jobs();
}
