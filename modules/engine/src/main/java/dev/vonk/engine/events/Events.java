package dev.vonk.engine.events;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Where the jobs of one engine report, and where its back end lists its executors.
public final class Events {
    /// The executor that is this process.
    public static final String DRIVER = "driver";

    private static final int MOST_EXECUTORS = 10_000;

    private final AtomicLong jobs = new AtomicLong();
    private final Map<String, Executor> executors = new LinkedHashMap<>();
    private volatile @Nullable Consumer<Event> listener;

    /// @param memory in bytes, or 0 if that is not known
    /// @param removed when it left, or 0
    /// @param reason why it left
    public record Executor(String id, String host, int cores, long memory, long added, long removed, String reason) {}

    /// Microseconds since 1970.
    public static long now() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    }

    /// There is one listener. It is called on the threads of schedulers and tasks, and must return at once.
    public void listen(Consumer<Event> next) {
        listener = next;
    }

    public boolean isHeard() {
        return listener != null;
    }

    public synchronized void executorAdded(String id, String host, int cores, long memory) {
        if (executors.size() >= MOST_EXECUTORS) {
            executors.values().removeIf(executor -> executor.removed != 0);
        }
        executors.put(id, new Executor(id, host, cores, memory, now(), 0, ""));
    }

    public synchronized void executorRemoved(String id, String reason) {
        executors.computeIfPresent(
                id, (_, was) -> new Executor(id, was.host, was.cores, was.memory, was.added, now(), reason));
    }

    public synchronized List<Executor> executors() {
        return List.copyOf(executors.values());
    }

    long nextJobId() {
        return jobs.getAndIncrement();
    }

    void post(Event event) {
        Consumer<Event> current = listener;
        if (current != null) {
            current.accept(event);
        }
    }
}
