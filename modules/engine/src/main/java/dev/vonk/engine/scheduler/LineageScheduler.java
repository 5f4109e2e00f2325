package dev.vonk.engine.scheduler;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Shuffle;
import dev.vonk.engine.rdd.StageOutline;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.task.Blocks;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.AccumulatorV2;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Runs one action on an RDD. Before a stage's tasks start, it follows their partitions back through the lineage, as
/// far as the nearest cached partition or shuffle, and runs the map tasks whose output is missing. A first run, a
/// retry and the repair of a loss are therefore all the same thing.
public final class LineageScheduler {
    /// How often a stage starts over, for a failed barrier task or for blocks that keep getting lost.
    private static final int MOST_STAGE_ATTEMPTS = 4;

    private final RddContext context;
    private final RddBackend backend;
    private final QueryState state;
    private final int mostFailures;
    /// How many map tasks have run again and written something else than before.
    private int changedOutputs;

    private record Visit(int rdd, int partition) {}

    private LineageScheduler(RddContext context, QueryState state) {
        this.context = context;
        this.state = state;
        backend = context.backend();
        mostFailures = backend.mostFailures(context.settings());
    }

    /// Does `work` on a thread whose stack holds a long lineage. Interrupting the caller cancels it.
    public static <R> R job(
            RddContext context, Threads threads, JobState job, Rdd<?> rdd, Function<LineageScheduler, R> work) {
        BarrierStages.check(rdd, context.backend().slots());
        QueryState state = new QueryState(job, new JobTrace(context.events(), job::cancel), () -> {});
        state.trace().started(job.label(), context.settings(), null);
        List<R> result = new ArrayList<>();
        job.started(state);
        CompletableFuture<?> running = threads.start(() -> {
            try {
                result.add(work.apply(new LineageScheduler(context, state)));
            } catch (Throwable failure) {
                state.fail(failure);
            }
        });
        try {
            running.get();
        } catch (InterruptedException | ExecutionException e) {
            job.cancel();
            running.join();
            Thread.currentThread().interrupt();
        } finally {
            job.ended(state);
            state.reportEnd();
        }
        state.checkCancelled();
        return result.getFirst();
    }

    /// The action's result for each of `partitions`.
    public <T, R> List<R> results(Rdd<T> rdd, List<Integer> partitions, Task.Action<T, R> action) {
        Map<Integer, RddBackend.Outcome.Done<R>> results = new HashMap<>();
        runStage(rdd, action, partitions, () -> partitions, done -> {
            if (results.put(done.partition(), done) == null) {
                AccumulatorV2.mergeAll(done.accumulators());
            }
        });
        return partitions.stream()
                .map(partition -> Objects.requireNonNull(results.get(partition)).result())
                .toList();
    }

    /// Makes sure that the output of all the shuffle's map tasks is there.
    public <T> void fill(Shuffle<T> shuffle) {
        List<Integer> missing = IntStream.range(0, shuffle.mappers())
                .filter(mapper -> !shuffle.isWritten(mapper, backend))
                .boxed()
                .toList();
        if (missing.isEmpty()) {
            return;
        }
        Supplier<List<Integer>> startOver = () -> {
            List<Integer> all = shuffle.input().allPartitions();
            all.forEach(mapper -> backend.dropOutput(shuffle.id(), mapper));
            return all;
        };
        runStage(shuffle.input(), shuffle.action(), missing, startOver, done -> {
            Blocks.MapStatus before = shuffle.record(done.partition(), done.result());
            if (before == null) {
                AccumulatorV2.mergeAll(done.accumulators());
            } else if (!before.equals(done.result())) {
                changedOutputs++;
            }
        });
    }

    /// @param startOver discards what the stage has made, and gives all the partitions that it needs
    private <T, R> void runStage(
            Rdd<T> rdd,
            Task.Action<T, R> action,
            List<Integer> wanted,
            Supplier<List<Integer>> startOver,
            Consumer<RddBackend.Outcome.Done<R>> finished) {
        int stage = context.nextStageId();
        boolean barrier = BarrierStages.isBarrier(rdd);
        Set<Integer> pending = new TreeSet<>(wanted);
        int[] attempts = new int[rdd.partitions()];
        int[] failures = new int[rdd.partitions()];
        int[] losses = new int[rdd.partitions()];
        for (boolean first = true; !pending.isEmpty(); first = false) {
            if (barrier) {
                var _ = startOver.get();
                pending.addAll(rdd.allPartitions());
                BarrierStages.dropPartialCaches(rdd, backend);
            }
            // Tasks that read the old output of a map task and tasks that read its new one may overlap or leave gaps.
            while (fillInputs(rdd, pending)) {
                pending.addAll(startOver.get());
            }
            if (first) {
                state.trace().stageStarted(stage, pending.size(), () -> StageOutline.of(rdd));
            }
            List<Task.Attempt> tasks = pending.stream()
                    .map(at -> new Task.Attempt(stage, at, attempts.length, attempts[at], context.nextAttemptId()))
                    .toList();
            RddBackend.Stage<T, R> work = new RddBackend.Stage<>(rdd, action);
            List<RddBackend.Outcome<R>> outcomes =
                    barrier ? backend.runTogether(work, tasks, state) : backend.run(work, tasks, state);
            List<RddBackend.Outcome.Failed<R>> failed = new ArrayList<>();
            for (RddBackend.Outcome<R> outcome : outcomes) {
                switch (outcome) {
                    case RddBackend.Outcome.Done<R> done -> {
                        attempts[done.partition()]++;
                        pending.remove(done.partition());
                        finished.accept(done);
                    }
                    case RddBackend.Outcome.Failed<R> failure -> failed.add(failure);
                }
            }
            state.checkCancelled();
            for (RddBackend.Outcome.Failed<R> failure : failed) {
                int partition = failure.partition();
                if (barrier) {
                    Arrays.setAll(attempts, each -> attempts[each] + 1);
                    giveUpIf(attempts[partition] >= MOST_STAGE_ATTEMPTS, rdd, failure, attempts[partition]);
                } else if (failure.cause() instanceof Blocks.Lost) {
                    giveUpIf(++losses[partition] >= MOST_STAGE_ATTEMPTS, rdd, failure, ++attempts[partition]);
                } else {
                    giveUpIf(++failures[partition] >= mostFailures, rdd, failure, ++attempts[partition]);
                }
            }
        }
        state.trace().stageEnded(stage);
    }

    /// Returns whether any output that was made again has changed.
    private boolean fillInputs(Rdd<?> rdd, Set<Integer> partitions) {
        Set<Shuffle<?>> shuffles = new LinkedHashSet<>();
        Set<Visit> visited = new HashSet<>();
        partitions.forEach(partition -> findShuffles(rdd, partition, visited, shuffles));
        int before = changedOutputs;
        shuffles.forEach(this::fill);
        return changedOutputs > before;
    }

    private void findShuffles(Rdd<?> rdd, int partition, Set<Visit> visited, Set<Shuffle<?>> found) {
        if (visited.add(new Visit(rdd.id(), partition)) && !backend.isCached(rdd.id(), partition)) {
            Step<?> step = rdd.step();
            if (step instanceof Step.ShuffleRead<?> read) {
                found.add(read.shuffle());
            }
            step.forEachInput(partition, (parent, input) -> findShuffles(parent, input, visited, found));
        }
    }

    private static void giveUpIf(boolean spent, Rdd<?> rdd, RddBackend.Outcome.Failed<?> failure, int attempts) {
        Throwable cause = failure.cause();
        if (cause instanceof OutOfMemoryError
                || (cause instanceof VonkException known
                        && (spent || known.condition().equals(Parcel.NOT_SERIALIZABLE)))) {
            throw VonkException.from(cause);
        } else if (spent) {
            throw VonkException.execution(
                    "JOB_ABORTED",
                    "Partition " + failure.partition() + " of " + rdd + " failed "
                            + (attempts == 1 ? "with " : attempts + " times, the last with ") + cause,
                    cause);
        }
    }
}
