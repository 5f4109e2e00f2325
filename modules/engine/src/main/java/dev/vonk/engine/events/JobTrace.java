package dev.vonk.engine.events;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.exec.task.TaskAmounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a job reports through: its scheduler the stages, and its back end the tasks. It keeps their counts, for
/// progress bars, and passes each report on as an [Event]. Any thread may call it.
public final class JobTrace {
    private final Events events;
    private final long id;
    private final Runnable cancellation;
    private final Map<Integer, Progress> stages = new LinkedHashMap<>();

    /// @param parts how many tasks the scheduler asked for. A back end may give several to one task of its own.
    public record Progress(int stage, int parts, int finishedParts, int runningTasks, long inputBytes, boolean ended) {
        private Progress plus(int finished, int running, long bytes) {
            return new Progress(
                    stage,
                    parts,
                    Math.min(parts, finishedParts + finished),
                    runningTasks + running,
                    inputBytes + bytes,
                    ended);
        }
    }

    /// One attempt at a partition, as an identity.
    public final class Task {
        private final int stage;
        private final int partition;
        private final int attempt;
        private final String executor;
        private final long start;
        private long toldBytes;

        private Task(int stage, int partition, int attempt, String executor, long start) {
            this.stage = stage;
            this.partition = partition;
            this.attempt = attempt;
            this.executor = executor;
            this.start = start;
        }

        public int stage() {
            return stage;
        }

        public int partition() {
            return partition;
        }

        public int attempt() {
            return attempt;
        }

        public String executor() {
            return executor;
        }

        public long start() {
            return start;
        }

        /// It has finished one part of the stage, and goes on with another. `inputBytes` is all that it has
        /// read.
        public void advanced(long inputBytes) {
            count(stage, 1, 0, inputBytes - toldBytes);
            toldBytes = inputBytes;
        }

        /// Call it once. A task that succeeded has no `failure`.
        public void ended(long time, TaskAmounts amounts, @Nullable Throwable failure) {
            count(stage, failure == null ? 1 : 0, -1, Math.max(0, amounts.inputBytes() - toldBytes));
            events.post(new Event.TaskEnded(JobTrace.this, time, this, amounts, failure));
        }
    }

    public JobTrace(Events events, Runnable cancellation) {
        this.events = events;
        this.cancellation = cancellation;
        id = events.nextJobId();
    }

    public long id() {
        return id;
    }

    public void cancel() {
        cancellation.run();
    }

    public void started(Event.Label label, Settings settings, Event.@Nullable Query query) {
        events.post(new Event.JobStarted(this, Events.now(), label, settings, query));
    }

    /// `rdds` is asked only if somebody listens.
    public void stageStarted(int stage, int parts, Supplier<List<Event.RddNode>> rdds) {
        synchronized (this) {
            stages.put(stage, new Progress(stage, parts, 0, 0, 0, false));
        }
        if (events.isHeard()) {
            events.post(new Event.StageStarted(this, Events.now(), stage, rdds.get()));
        }
    }

    /// @param attempt how often the partition was tried before
    /// @param executor an id that [Events#executorAdded] was given
    public Task taskStarted(long time, int stage, int partition, int attempt, String executor) {
        Task task = new Task(stage, partition, attempt, executor, time);
        count(stage, 0, 1, 0);
        events.post(new Event.TaskStarted(this, task));
        return task;
    }

    public void stageEnded(int stage) {
        synchronized (this) {
            stages.computeIfPresent(
                    stage, (_, was) -> new Progress(stage, was.parts, was.parts, 0, was.inputBytes, true));
        }
        events.post(new Event.StageEnded(this, Events.now(), stage));
    }

    public void ended(@Nullable VonkException failure) {
        events.post(new Event.JobEnded(this, Events.now(), failure));
    }

    /// Of the stages that have started, in that order.
    public synchronized List<Progress> progress() {
        return List.copyOf(stages.values());
    }

    private synchronized void count(int stage, int finished, int running, long bytes) {
        Progress was = stages.get(stage);
        if (was != null && !was.ended) {
            stages.put(stage, was.plus(finished, running, bytes));
        }
    }
}
