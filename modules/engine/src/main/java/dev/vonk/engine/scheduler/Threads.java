package dev.vonk.engine.scheduler;

import dev.vonk.data.Limits;
import dev.vonk.data.error.VonkException;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.plan.optimization.Optimizations;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/// The engine's threads. A query uses as many as there are cores, and the operating system shares the cores among
/// queries, so one that waits for a slow client holds nobody up.
public final class Threads implements AutoCloseable {

    /// A task's working arrays and its readers' buffers are not measured, so there are only as many tasks as
    /// the heap has this much for each.
    private static final long HEAP_PER_TASK = 48 << 20;

    private static final int MOST_TASKS = Math.clamp(Runtime.getRuntime().maxMemory() / HEAP_PER_TASK, 2, 1 << 16);
    /// For the threads that a query uses besides its first, which it always has.
    private static final Semaphore HELPERS = new Semaphore(MOST_TASKS);

    private final int cores = Math.min(Runtime.getRuntime().availableProcessors(), MOST_TASKS);
    private final ExecutorService pool = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("vonk-task-", 1)
            .daemon()
            .stackSize(Limits.STACK_BYTES)
            .factory());

    public int cores() {
        return cores;
    }

    CompletableFuture<?> start(Runnable body) {
        return CompletableFuture.runAsync(body, pool);
    }

    /// Waits for `work` to be done on a thread whose stack holds the deepest query.
    public <T> T onLargeStack(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, pool).join();
        } catch (CompletionException e) {
            throw VonkException.from(Objects.requireNonNull(e.getCause()));
        }
    }

    /// Loops whose first failure becomes that of `query`, and is thrown once all threads have stopped.
    Parallelism forQuery(QueryState query) {
        return new Parallelism() {
            @Override
            public int threads() {
                return cores;
            }

            @Override
            public void forEach(int count, IntConsumer body) {
                AtomicInteger next = new AtomicInteger();
                Runnable worker = () -> {
                    try {
                        for (int i; (i = next.getAndIncrement()) < count; ) {
                            query.checkCancelled();
                            body.accept(i);
                        }
                    } catch (Throwable failure) {
                        query.fail(failure);
                    }
                };
                List<Helper> helpers = new ArrayList<>();
                while (helpers.size() + 1 < Math.min(cores, count) && HELPERS.tryAcquire()) {
                    helpers.add(new Helper(worker, Optimizations.current()));
                }
                worker.run();
                helpers.forEach(Helper::finish);
                query.checkCancelled();
            }
        };
    }

    /// A further thread for a loop. Waking it can take longer than a short loop does, and then nobody waits for it.
    private final class Helper {
        private final AtomicBoolean claimed = new AtomicBoolean();
        private final CompletableFuture<?> ended;

        Helper(Runnable worker, Optimizations allowed) {
            ended = start(() -> {
                        if (!claimed.getAndSet(true)) {
                            allowed.run(worker);
                        }
                    })
                    .whenComplete((_, _) -> HELPERS.release());
        }

        void finish() {
            if (claimed.getAndSet(true)) {
                ended.join();
            }
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
