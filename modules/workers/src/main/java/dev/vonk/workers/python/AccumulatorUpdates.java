package dev.vonk.workers.python;

import dev.vonk.data.error.VonkException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/// What one session's Python functions have added to accumulators, and its client has yet to hear of. Each update is a
/// pickle, which only the client can add up.
public final class AccumulatorUpdates implements AutoCloseable {
    /// By the folder of the session's artifacts, which each of its functions names.
    private static final Map<String, AccumulatorUpdates> OPEN = new ConcurrentHashMap<>();

    private static final ScopedValue<BiConsumer<String, byte[]>> DIVERSION = ScopedValue.newInstance();

    private final List<byte[]> unsent = new ArrayList<>();

    private AccumulatorUpdates() {}

    public static AccumulatorUpdates open(String folder) {
        return OPEN.computeIfAbsent(folder, _ -> new AccumulatorUpdates());
    }

    /// For the session with this folder.
    public static void add(String folder, byte[] update) {
        if (DIVERSION.isBound()) {
            DIVERSION.get().accept(folder, update);
        } else if (OPEN.get(folder) instanceof AccumulatorUpdates updates) {
            updates.add(update);
        } else {
            throw VonkException.unsupported("an accumulator in a function whose session has no SparkContext");
        }
    }

    /// Runs a task in a process that has no sessions. `target` gets its updates, with their folders.
    public static void divert(BiConsumer<String, byte[]> target, Runnable task) {
        ScopedValue.where(DIVERSION, target).run(task);
    }

    public synchronized void add(byte[] update) {
        unsent.add(update);
    }

    public synchronized List<byte[]> take() {
        List<byte[]> taken = List.copyOf(unsent);
        unsent.clear();
        return taken;
    }

    @Override
    public void close() {
        OPEN.values().remove(this);
    }
}
