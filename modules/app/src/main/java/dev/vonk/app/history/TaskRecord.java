package dev.vonk.app.history;

import dev.vonk.exec.task.TaskAmounts;
import org.jspecify.annotations.Nullable;

/// One attempt at a partition.
public record TaskRecord(
        int stage,
        int partition,
        int attempt,
        String executor,
        State state,
        long started,
        long ended,
        TaskAmounts amounts,
        @Nullable String error) {

    /// An executor's clock may differ from ours.
    long duration() {
        return Math.max(0, ended - started);
    }
}
