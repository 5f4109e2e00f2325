package dev.vonk.cluster.rdd;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Ledger;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.engine.rdd.task.Blocks;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.engine.scheduler.RddBackend;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns the reports of one job's tasks into outcomes, as they arrive.
final class Outcomes<R> {
    private final List<Task.Attempt> tasks;
    private final Wire wire;
    private final QueryState job;
    private final Ledger ledger;
    private final List<RddBackend.Outcome<R>> outcomes = new ArrayList<>();
    private final Map<Integer, byte[]> statuses = new HashMap<>();
    private final Set<String> unreachable = new HashSet<>();
    private RddBackend.Outcome.@Nullable Failed<R> firstFailure;
    private int failures;

    /// Ends the wait for a job whose other tasks need not run.
    static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stop() {
            super(null, null, false, false);
        }
    }

    Outcomes(List<Task.Attempt> tasks, Wire wire, QueryState job, Ledger ledger) {
        this.tasks = tasks;
        this.wire = wire;
        this.job = job;
        this.ledger = ledger;
    }

    void add(int task, byte[] encoded) {
        Task.Attempt attempt = tasks.get(task);
        RunPartition.Report report = wire.decode(encoded, RunPartition.Report.class);
        Throwable failure = report.failure() == null ? null : report.failure().open(wire);
        if (failure == null) {
            outcomes.add(new RddBackend.Outcome.Done<>(
                    attempt.partition(), result(report), wire.merged(report.accumulators())));
            Optional.ofNullable(report.status()).ifPresent(status -> statuses.put(attempt.partition(), status));
        } else if (report.lostOn() != null) {
            unreachable.add(report.lostOn());
            fail(attempt.partition(), failure instanceof Blocks.Lost ? failure : new Blocks.Lost("A block", failure));
        } else {
            fail(attempt.partition(), failure);
        }
        job.trace()
                .taskStarted(report.start(), attempt.stage(), attempt.partition(), attempt.number(), report.executor())
                .ended(report.end(), report.amounts(), failure);
    }

    @SuppressWarnings("unchecked") // It is what the action returned.
    private R result(RunPartition.Report report) {
        List<Object> records = new ArrayList<>();
        report.result().forEach(page -> new PageReader<>(page).forEachRemaining(records::add));
        return (R) (report.isList() ? records : records.getFirst());
    }

    void fail(Throwable cause) {
        fail(tasks.getFirst().partition(), cause);
    }

    private void fail(int partition, Throwable cause) {
        RddBackend.Outcome.Failed<R> failed = new RddBackend.Outcome.Failed<>(partition, cause);
        outcomes.add(failed);
        firstFailure = firstFailure == null ? failed : firstFailure;
        failures++;
    }

    /// Stopping kills the tasks that are running, so one failure among many tasks is no reason to.
    void stopIfHopeless(boolean together) {
        if (together ? failures > 0 : failures >= 2 && 2 * failures > outcomes.size()) {
            throw new Stop();
        }
    }

    /// Makes the blocks of the tasks that count readable.
    ///
    /// @param shuffle Spark's number for the one that the tasks wrote, if any
    List<RddBackend.Outcome<R>> finish(@Nullable Integer shuffle, boolean together) {
        boolean counts = !together || firstFailure == null;
        if (shuffle != null && counts) {
            ledger.addOutputs(shuffle, statuses);
        }
        unreachable.forEach(ledger::dropOutputsOn);
        return counts ? outcomes : List.of(requireNonNull(firstFailure));
    }
}
