package dev.vonk.cluster.sql;

import dev.vonk.cluster.wire.Failure;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.exec.task.TaskAmounts;
import java.util.List;

/// Passes on what the tasks of a piece report: to the query's profile, its progress and its events.
///
/// @param firstPartitions and `splits`, of each of Spark's tasks
record TaskReports(QueryState state, int stage, int[] firstPartitions, List<int[]> splits, Homes homes, Wire wire)
        implements Piece.Watcher {
    @Override
    public void succeeded(int task, RunStage.Report report, boolean again) {
        int partition = firstPartitions[task];
        for (RunStage.Ran ran : report.tasks()) {
            state.trace()
                    .taskStarted(
                            ran.start(),
                            stage,
                            partition++,
                            Math.max(report.attempt(), again ? 1 : 0),
                            report.executor())
                    .ended(ran.end(), ran.metrics().amounts(), null);
            if (!again) {
                state.profiler().taskEnded(ran.metrics());
            }
        }
        report.builds()
                .forEach((build, metrics) -> state.profiler().metrics(build).addAll(metrics));
        state.scanned(again ? 0 : report.scannedRows());
        homes.note(splits.get(task), report.executor());
    }

    @Override
    public void failed(int task, Failure failure) {
        Throwable cause = failure.open(wire);
        state.trace()
                .taskStarted(Events.now(), stage, firstPartitions[task], 0, failure.executor())
                .ended(Events.now(), TaskAmounts.NONE, cause);
        if (failure.isFinal()) {
            state.fail(cause);
        }
    }
}
