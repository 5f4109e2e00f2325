package dev.vonk.workers.python;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The idle workers of this process. Starting one costs most of a second of imports, so they are kept for a while.
final class WorkerPool {
    private static final Duration KEPT = Duration.ofMinutes(5);
    private static final Duration KEPT_SURPLUS = Duration.ofSeconds(5);
    /// More stay only briefly, for the next tasks of a stage that needs many at once.
    private static final int MOST_IDLE = 4 * Runtime.getRuntime().availableProcessors();
    /// The most recently used comes first.
    private static final Deque<Idle> IDLE = new ArrayDeque<>();

    /// A worker that has imported one session's artifacts serves no other session.
    ///
    /// @param folder that of the artifacts, or empty. For R, the path of its libraries.
    /// @param packages the folders that come before Python's own packages
    /// @param importPath where the job finds its modules
    record Key(
            Language language,
            String program,
            String version,
            String folder,
            List<Path> packages,
            List<String> importPath) {}

    private record Idle(Key key, Worker worker, long since) {}

    static {
        var _ = ForkJoinPool.commonPool().scheduleWithFixedDelay(WorkerPool::expire, 10, 10, TimeUnit.SECONDS);
    }

    private WorkerPool() {}

    static Worker take(Key key) {
        for (Worker worker = takeIdle(key); worker != null; worker = takeIdle(key)) {
            if (worker.isAlive()) {
                return worker;
            }
            worker.stop();
        }
        return new Worker(key);
    }

    static synchronized void giveBack(Key key, Worker worker) {
        IDLE.addFirst(new Idle(key, worker, System.nanoTime()));
    }

    private static synchronized @Nullable Worker takeIdle(Key key) {
        Idle found =
                IDLE.stream().filter(idle -> idle.key.equals(key)).findFirst().orElse(null);
        return found != null && IDLE.remove(found) ? found.worker : null;
    }

    private static synchronized void expire() {
        while (!IDLE.isEmpty()
                && System.nanoTime() - IDLE.getLast().since
                        > (IDLE.size() > MOST_IDLE ? KEPT_SURPLUS : KEPT).toNanos()) {
            IDLE.removeLast().worker.stop();
        }
    }
}
