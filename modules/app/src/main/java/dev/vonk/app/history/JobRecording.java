package dev.vonk.app.history;

import static java.util.stream.Collectors.groupingBy;

import dev.vonk.app.history.JobRecord.Operator;
import dev.vonk.app.history.RunStatus.Work;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.metric.Metric;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.exec.task.TaskAmounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Folds the events of one job into its record.
final class JobRecording {
    private static final int LONGEST_SQL = 20_000;
    private static final int LONGEST_ERROR = 8000;
    private static final int LONGEST_TASK_ERROR = 500;
    private static final int LONGEST_LABEL = 200;
    private static final int MOST_TAGS = 20;
    private static final int MOST_STAGES = 2000;
    /// Past the limit for a stage, so many more are kept that failed or were the slowest so far.
    private static final int MOST_REMARKABLE_TASKS = 200;

    private final Event.JobStarted start;
    private final Map<String, Work> executors;
    private final int mostTasksOfStage;
    private final Redaction redaction;
    private final String sql;
    private final JobGraph graph;
    private final LinkedHashMap<Integer, StageTotals> stages = new LinkedHashMap<>();
    private final Set<JobTrace.Task> running = new LinkedHashSet<>();
    private List<TaskRecord> newTasks = new ArrayList<>();
    private int roomForTasks;
    private @Nullable Throwable firstFailure;
    private Event.@Nullable JobEnded end;
    private boolean planChanged = true;

    private static final class StageTotals {
        final long started;
        final List<Long> durations = new ArrayList<>();
        long ended;
        long longest;
        int remarkable;
        Work work = Work.NONE;

        StageTotals(long started) {
            this.started = started;
        }
    }

    /// @param executors the run's totals, which it adds to
    JobRecording(Event.JobStarted start, Map<String, Work> executors, int mostTasks) {
        this.start = start;
        this.executors = executors;
        roomForTasks = mostTasks;
        mostTasksOfStage = mostTasks / 4;
        redaction = new Redaction(start.settings());
        // First, so that its secrets are known when the plan is put in words.
        sql = redaction.of(start.label().sql().strip(), LONGEST_SQL);
        graph = new JobGraph(redaction);
    }

    JobTrace trace() {
        return start.job();
    }

    void apply(Event event) {
        planChanged = true;
        switch (event) {
            case Event.JobStarted _ -> {}
            case Event.StageStarted(var _, long time, int stage, var rdds) -> {
                if (stages.size() >= MOST_STAGES) {
                    stages.pollFirstEntry();
                }
                stages.put(stage, new StageTotals(time));
                graph.addStage(stage, rdds);
            }
            case Event.TaskStarted(var _, JobTrace.Task task) -> {
                running.add(task);
                count(task, Work.STARTED);
            }
            case Event.TaskEnded(var _, long time, JobTrace.Task task, TaskAmounts amounts, Throwable failure) -> {
                State state = stateOf(failure);
                String error = failure != null && state == State.FAILED ? message(failure, LONGEST_TASK_ERROR) : null;
                end(task, record(task, state, time, amounts, error));
            }
            case Event.StageEnded(var _, long time, int id) -> {
                if (stages.get(id) instanceof StageTotals stage) {
                    stage.ended = time;
                }
            }
            case Event.JobEnded ended -> {
                end = ended;
                List.copyOf(running)
                        .forEach(
                                task -> end(task, record(task, State.CANCELLED, ended.time(), TaskAmounts.NONE, null)));
            }
        }
    }

    /// The other tasks of a query stop by throwing the failure of the first, and that is no fault of theirs.
    @SuppressWarnings("ReferenceEquality") // It is the very same object.
    private State stateOf(@Nullable Throwable failure) {
        if (failure == null) {
            return State.SUCCEEDED;
        } else if (isCancellation(failure)
                || (firstFailure != null && (failure == firstFailure || failure.getCause() == firstFailure))) {
            return State.CANCELLED;
        }
        firstFailure = Objects.requireNonNullElse(firstFailure, failure);
        return State.FAILED;
    }

    private static boolean isCancellation(Throwable failure) {
        return failure instanceof VonkException known && known.condition().equals("OPERATION_CANCELED");
    }

    /// A long one loses its middle, since Python gives the cause last.
    private String message(Throwable failure, int longest) {
        String text = redaction.of(
                failure instanceof VonkException known ? known.getMessage() : failure.toString(), Integer.MAX_VALUE);
        return text.length() <= longest
                ? text
                : Redaction.shortened(text, longest / 2) + text.substring(text.length() - longest / 2);
    }

    private void end(JobTrace.Task task, TaskRecord record) {
        if (!running.remove(task)) {
            return;
        }
        count(task, Work.endOf(record));
        StageTotals stage = stages.get(task.stage());
        if (stage == null) {
            return;
        }
        boolean remarkable = record.state() == State.FAILED || record.duration() > stage.longest;
        stage.longest = Math.max(stage.longest, record.duration());
        if (roomForTasks > 0 && stage.durations.size() < mostTasksOfStage) {
            roomForTasks--;
            stage.durations.add(record.duration());
            newTasks.add(record);
        } else if (remarkable && stage.remarkable++ < MOST_REMARKABLE_TASKS) {
            newTasks.add(record);
        }
    }

    private void count(JobTrace.Task task, Work change) {
        executors.merge(task.executor(), change, Work::plus);
        if (stages.get(task.stage()) instanceof StageTotals stage) {
            stage.work = stage.work.plus(change);
        }
    }

    private static TaskRecord record(
            JobTrace.Task task, State state, long ended, TaskAmounts amounts, @Nullable String error) {
        return new TaskRecord(
                task.stage(),
                task.partition(),
                task.attempt(),
                task.executor(),
                state,
                task.start(),
                ended,
                amounts,
                error);
    }

    /// Those that have ended since the last call.
    List<TaskRecord> takeTasks() {
        List<TaskRecord> taken = newTasks;
        newTasks = new ArrayList<>();
        return taken;
    }

    JobRecord record() {
        VonkException failure = end == null ? null : end.failure();
        State state = end == null
                ? State.RUNNING
                : failure == null ? State.SUCCEEDED : isCancellation(failure) ? State.CANCELLED : State.FAILED;
        long ended = end == null ? 0 : end.time();
        Event.Query query = start.query();
        if (query != null && planChanged) {
            graph.update(query, state == State.SUCCEEDED);
        }
        planChanged = false;
        List<Operator> operators = graph.operators();
        return new JobRecord(
                start.job().id(),
                query != null,
                redaction.of(start.label().action(), LONGEST_LABEL),
                sql,
                query != null || start.label().action().isEmpty() ? graph.subject(query != null) : "",
                start.label().tags().stream()
                        .limit(MOST_TAGS)
                        .map(tag -> redaction.of(tag, LONGEST_LABEL))
                        .sorted()
                        .toList(),
                state,
                start.time(),
                ended,
                failure != null && state == State.FAILED ? message(failure, LONGEST_ERROR) : null,
                stages(operators, state, ended),
                operators,
                graph.planned(),
                graph.decisions(),
                running.stream()
                        .map(task -> record(task, State.RUNNING, 0, TaskAmounts.NONE, null))
                        .toList(),
                redaction.settings());
    }

    /// A stage that had no end of its own shares the job's.
    private List<JobRecord.Stage> stages(List<Operator> operators, State jobState, long jobEnded) {
        Map<Integer, List<Operator>> byStage = operators.stream().collect(groupingBy(Operator::stage));
        Map<Integer, JobTrace.Progress> progress = new HashMap<>();
        start.job().progress().forEach(each -> progress.put(each.stage(), each));
        // A task that holds its stage up should show before it has ended.
        Map<Integer, Long> runningFor = new HashMap<>();
        running.forEach(task -> runningFor.merge(task.stage(), Events.now() - task.start(), Math::max));
        List<JobRecord.Stage> result = new ArrayList<>();
        stages.forEach((id, stage) -> {
            List<Operator> own = byStage.getOrDefault(id, List.of());
            JobTrace.Progress parts = Objects.requireNonNull(progress.get(id));
            stage.durations.sort(null);
            result.add(new JobRecord.Stage(
                    id,
                    JobGraph.stageName(own),
                    graph.stagesReadBy(id, own),
                    stage.ended == 0 ? jobState : State.SUCCEEDED,
                    stage.started,
                    stage.ended == 0 ? jobEnded : stage.ended,
                    parts.parts(),
                    parts.finishedParts(),
                    withSpilledBlocks(stage.work, own),
                    stage.durations.isEmpty() ? 0 : stage.durations.get((stage.durations.size() - 1) / 2),
                    Math.max(stage.longest, runningFor.getOrDefault(id, 0L))));
        });
        return result;
    }

    /// A shuffle's blocks and a shared table go to disk outside any task, and only the plan's metrics have them.
    private static Work withSpilledBlocks(Work work, List<Operator> operators) {
        long spilled = operators.stream()
                .flatMap(operator -> operator.metrics().stream())
                .filter(measure -> measure.name().equals(Metric.SPILLED_BYTES.name()))
                .mapToLong(JobRecord.Measure::value)
                .sum();
        return work.plus(new Work(
                0,
                0,
                0,
                0,
                TaskAmounts.spilled(Math.max(0, spilled - work.amounts().spilledBytes()))));
    }
}
