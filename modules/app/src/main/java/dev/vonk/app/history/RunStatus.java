package dev.vonk.app.history;

import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.events.Events;
import dev.vonk.exec.task.TaskAmounts;
import java.util.List;
import java.util.Map;

/// A run as a whole at one moment. Its totals include the jobs that are no longer kept.
///
/// @param name the application's
/// @param ended whether the run has come to an orderly end
public record RunStatus(
        long time,
        String name,
        boolean ended,
        Map<State, Long> jobs,
        List<Executor> executors,
        Memory memory,
        Cache columnCache,
        Cache diskCache,
        List<CachedData> cached) {

    public record Executor(Events.Executor info, Work work) {}

    /// The tasks of a stage or an executor.
    ///
    /// @param time what those that have ended took together
    public record Work(long running, long succeeded, long failed, long time, TaskAmounts amounts) {
        public static final Work NONE = new Work(0, 0, 0, 0, TaskAmounts.NONE);
        static final Work STARTED = new Work(1, 0, 0, 0, TaskAmounts.NONE);

        /// What changes when `task` ends.
        static Work endOf(TaskRecord task) {
            return new Work(
                    -1,
                    task.state() == State.SUCCEEDED ? 1 : 0,
                    task.state() == State.FAILED ? 1 : 0,
                    task.duration(),
                    task.amounts());
        }

        public Work plus(Work other) {
            return new Work(
                    running + other.running,
                    succeeded + other.succeeded,
                    failed + other.failed,
                    time + other.time,
                    amounts.plus(other.amounts));
        }
    }

    /// Of this process, in bytes. `managed` is what operators and caches have reserved.
    public record Memory(long heap, long heapLimit, long managed, long managedPeak, long managedLimit) {}

    /// @param bytes -1 if it is not known
    public record Cache(long bytes, long hits, long misses) {}
}
