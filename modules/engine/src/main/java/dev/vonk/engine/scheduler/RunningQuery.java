package dev.vonk.engine.scheduler;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalQuery;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// A query that runs in the background, and the bounded buffer through which its rows leave, partition by partition.
public final class RunningQuery implements Backend.Results, AutoCloseable {
    private static final long BUFFER_BYTES = 32 << 20;
    /// Counted for each batch, so that batches with no columns fill the buffer too.
    private static final long BATCH_OVERHEAD = 256;

    private static final int MOST_STARTS = 3;

    private final Backend.Keeping keeping;
    private final AtomicReference<Backend.@Nullable Kept> kept = new AtomicReference<>();
    private final QueryState state;
    private final MemoryPool memory;
    private final Map<Integer, Queue<Batch>> waiting = new HashMap<>();
    private final BitSet endedPartitions = new BitSet();
    private final CompletableFuture<?> scheduler;
    /// The partition whose rows come next.
    private int head;
    private long bufferedBytes;
    private boolean ended;

    public RunningQuery(
            PhysicalQuery query,
            Settings settings,
            JobState job,
            Backend backend,
            Threads threads,
            MemoryPool owner,
            Events events,
            Backend.Keeping keeping) {
        this.keeping = keeping;
        memory = owner.child();
        state = new QueryState(job, new JobTrace(events, job::cancel), this::wake);
        state.trace().started(job.label(), settings, new Event.Query(query.root(), state.profiler()::profile));
        job.started(state);
        List<HeldRows> held = HeldRows.readBy(query);
        held.forEach(HeldRows::retain);
        scheduler = threads.start(() -> {
            try {
                Optimizations allowed = Optimizations.of(settings);
                state.profiler().watch(allowed);
                allowed.run(() -> schedule(query, settings, job, backend));
            } catch (Throwable failure) {
                state.fail(failure);
            } finally {
                state.profiler().ended();
                held.forEach(HeldRows::close);
                memory.close();
                job.ended(state);
                state.reportEnd();
                markEnded();
            }
        });
    }

    private void schedule(PhysicalQuery query, Settings settings, JobState job, Backend backend) {
        for (int starts = 0; starts < MOST_STARTS; starts++) {
            try (Backend.Run run = backend.begin(state, settings)) {
                StageScheduler.run(query, run, backend.slots(), settings, job, state, this);
                return;
            } catch (Backend.Unrepeatable _) {
                state.checkCancelled();
            }
        }
        throw Backend.Unrepeatable.failure();
    }

    @Override
    public Backend.Keeping keeping() {
        return keeping;
    }

    @Override
    public void keep(Backend.Kept rows) {
        kept.set(rows);
    }

    /// After the last batch: the rows, if the back end has kept them instead. They are then the caller's to close.
    public Backend.@Nullable Kept takeKept() {
        return kept.getAndSet(null);
    }

    /// The head partition may always add to an empty queue, or a full buffer of later rows would stop everything.
    @Override
    public synchronized void add(int partition, Batch rows) {
        Queue<Batch> queue = waiting.computeIfAbsent(partition, _ -> new ArrayDeque<>());
        while (isFull() && !(partition == head && queue.size() < 2)) {
            state.checkCancelled();
            await();
        }
        queue.add(rows);
        bufferedBytes += rows.bytes() + BATCH_OVERHEAD;
        notifyAll();
    }

    /// The buffer is smaller when memory is short.
    private boolean isFull() {
        return bufferedBytes > BUFFER_BYTES || !memory.tryResize(bufferedBytes);
    }

    @Override
    public synchronized void end(int partition) {
        endedPartitions.set(partition);
        notifyAll();
    }

    /// Waits for the next batch. Null at the end.
    public synchronized @Nullable Batch next() {
        while (true) {
            state.checkCancelled();
            Queue<Batch> queue = waiting.get(head);
            if (queue != null && !queue.isEmpty()) {
                Batch rows = queue.remove();
                bufferedBytes -= rows.bytes() + BATCH_OVERHEAD;
                notifyAll();
                return rows;
            } else if (endedPartitions.get(head)) {
                waiting.remove(head++);
                notifyAll();
            } else if (ended) {
                return null;
            } else {
                await();
            }
        }
    }

    public void onEnd(Runnable action) {
        var _ = scheduler.thenRun(action);
    }

    public Profiler profiler() {
        return state.profiler();
    }

    public synchronized int partition() {
        return head;
    }

    /// Returns once every task has stopped and the query's memory is free.
    @Override
    public void close() {
        if (!hasEnded()) {
            state.fail(JobState.cancellation());
        }
        scheduler.join();
        Optional.ofNullable(takeKept()).ifPresent(Backend.Kept::close);
    }

    private synchronized boolean hasEnded() {
        return ended;
    }

    private synchronized void markEnded() {
        ended = true;
        notifyAll();
    }

    private synchronized void wake() {
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            state.fail(JobState.cancellation());
        }
    }
}
