package dev.vonk.engine.scheduler;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.LocalBarrier;
import dev.vonk.engine.rdd.task.LocalBlocks;
import dev.vonk.engine.rdd.task.PartitionCache;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.exec.task.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/// Runs RDD tasks on the threads, and in the memory, that SQL tasks use. Each opens its own copy of the stage, as on a
/// cluster, so that functions which keep state need not be safe for several threads.
final class LocalRddBackend implements RddBackend {
    private final Threads threads;
    private final MemoryPool memory;
    private final SpillFolders folders;
    private final int slots;
    private final LocalBlocks blocks;

    LocalRddBackend(Threads threads, MemoryPool owner, Settings settings) {
        this.threads = threads;
        memory = settings.get(Setting.FORCE_SPILL) ? owner.starvedChild() : owner.child();
        folders = SpillFolders.of(settings);
        slots = LocalMaster.of(settings).slots();
        blocks = new LocalBlocks(memory, folders);
    }

    @Override
    public int slots() {
        return slots;
    }

    @Override
    public <T, R> List<Outcome<R>> run(Stage<T, R> original, List<Task.Attempt> tasks, QueryState job) {
        Parcel<Stage<T, R>> stage = Parcel.of(original);
        List<Outcome<R>> outcomes = Collections.synchronizedList(new ArrayList<>());
        AtomicInteger next = new AtomicInteger();
        threads.forQuery(job).forEach(Math.min(slots, tasks.size()), _ -> {
            for (int i; (i = next.getAndIncrement()) < tasks.size(); ) {
                job.checkCancelled();
                Task task = new Task(tasks.get(i), blocks, memory.child(), folders, job::checkCancelled, null);
                Outcome<R> outcome = reported(stage, task, job);
                outcomes.add(outcome);
                if (outcome instanceof Outcome.Failed) {
                    next.set(tasks.size());
                    task.undo();
                }
            }
        });
        return outcomes;
    }

    @Override
    public <T, R> List<Outcome<R>> runTogether(Stage<T, R> original, List<Task.Attempt> attempts, QueryState job) {
        Parcel<Stage<T, R>> stage = Parcel.of(original);
        // A state of their own stops the tasks when one fails, and leaves the job going.
        QueryState together = job.sibling();
        LocalBarrier barrier = new LocalBarrier(attempts.size(), together);
        List<Task> tasks = attempts.stream()
                .map(attempt -> new Task(attempt, blocks, memory.child(), folders, together::checkCancelled, barrier))
                .toList();
        List<Outcome<R>> outcomes = Collections.synchronizedList(new ArrayList<>());
        List<CompletableFuture<?>> running = new ArrayList<>();
        for (Task task : tasks) {
            running.add(threads.start(() -> {
                Outcome<R> outcome = reported(stage, task, job);
                outcomes.add(outcome);
                if (outcome instanceof Outcome.Failed<R> failed) {
                    together.fail(failed.cause());
                }
                barrier.leave(task.attempt().partition());
            }));
        }
        running.forEach(CompletableFuture::join);
        together.end();
        for (Outcome<R> outcome : outcomes) {
            if (outcome instanceof Outcome.Failed) {
                tasks.forEach(Task::undo);
                return List.of(outcome);
            }
        }
        return outcomes;
    }

    private static <T, R> Outcome<R> reported(Parcel<Stage<T, R>> stage, Task task, QueryState job) {
        Task.Attempt attempt = task.attempt();
        JobTrace.Task report = job.trace()
                .taskStarted(Events.now(), attempt.stage(), attempt.partition(), attempt.number(), Events.DRIVER);
        Outcome<R> outcome = attempt(stage, task);
        report.ended(Events.now(), task.amounts(), outcome instanceof Outcome.Failed<R> failed ? failed.cause() : null);
        return outcome;
    }

    private static <T, R> Outcome<R> attempt(Parcel<Stage<T, R>> stage, Task task) {
        int partition = task.attempt().partition();
        try (task) {
            R result = task.run(() -> Copies.of(stage.open().run(task)));
            return new Outcome.Done<>(partition, result, task.accumulators());
        } catch (Iterators.CheckedFailure failure) {
            return new Outcome.Failed<>(partition, Objects.requireNonNull(failure.getCause()));
        } catch (Throwable failure) {
            return new Outcome.Failed<>(partition, failure);
        } finally {
            // A user's function may leave the flag set, which would close the next file that this thread touches.
            var _ = Thread.interrupted();
        }
    }

    @Override
    public int mostFailures(Settings current) {
        return LocalMaster.of(current).mostFailures();
    }

    @Override
    public Iterator<Page> read(int shuffle, int mapper) {
        return blocks.read(shuffle, mapper, mapper + 1, 0);
    }

    @Override
    public boolean hasOutput(int shuffle, int mapper) {
        return blocks.hasOutput(shuffle, mapper);
    }

    @Override
    public void dropOutput(int shuffle, int mapper) {
        blocks.dropOutput(shuffle, mapper);
    }

    @Override
    public void releaseShuffle(int shuffle) {
        blocks.release(shuffle);
    }

    @Override
    public boolean isCached(int rdd, int partition) {
        return blocks.cache().contains(rdd, partition);
    }

    @Override
    public PartitionCache.Usage cacheUsage(int rdd) {
        return blocks.cache().usage(rdd);
    }

    @Override
    public void uncache(int rdd) {
        blocks.cache().drop(rdd);
    }

    @Override
    public void close() {
        try (memory) {
            blocks.close();
        }
    }
}
