package dev.vonk.connect.service;

import dev.vonk.connect.session.Operation;
import dev.vonk.engine.events.JobTrace;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.ExecutePlanResponse.ExecutionProgress;
import org.jspecify.annotations.Nullable;

/// Tells a client at intervals how far its operation has come, which is what PySpark's progress bar draws. An
/// operation that ends within the first interval sends nothing, as each response costs the client a call.
final class ProgressReports implements AutoCloseable {
    private static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("vonk-progress").daemon().factory());

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
    }

    private final Operation operation;
    private final @Nullable Future<?> repeating;
    private volatile boolean reported;

    ProgressReports(Operation operation, long intervalMillis) {
        this.operation = operation;
        repeating = intervalMillis == 0
                ? null
                : CLOCK.scheduleWithFixedDelay(this::report, intervalMillis, intervalMillis, TimeUnit.MILLISECONDS);
    }

    private synchronized void report() {
        List<JobTrace.Progress> stages = operation.job().state().stages();
        if (stages.isEmpty()) {
            return;
        }
        ExecutionProgress.Builder progress = ExecutionProgress.newBuilder();
        for (JobTrace.Progress stage : stages) {
            progress.setNumInflightTasks(progress.getNumInflightTasks() + stage.runningTasks())
                    .addStages(ExecutionProgress.StageInfo.newBuilder()
                            .setStageId(stage.stage())
                            .setNumTasks(stage.parts())
                            .setNumCompletedTasks(stage.finishedParts())
                            .setInputBytesRead(stage.inputBytes())
                            .setDone(stage.ended()));
        }
        reported = true;
        operation.offer(ExecutePlanResponse.newBuilder().setExecutionProgress(progress));
    }

    /// A bar that has been drawn gets its last state.
    @Override
    public void close() {
        if (repeating != null) {
            repeating.cancel(false);
        }
        if (reported) {
            report();
        }
    }
}
