package dev.vonk.workers.python;

import dev.vonk.data.error.VonkException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What one session's Python functions have added to accumulators, and its client has yet to hear of. Each update is a
/// pickle, which only the client can add up.
public final class AccumulatorUpdates implements AutoCloseable {
    /// By the folder of the session's artifacts, which each of its functions names.
    private static final Map<String, AccumulatorUpdates> OPEN = new ConcurrentHashMap<>();

    private final List<byte[]> unsent = new ArrayList<>();

    private AccumulatorUpdates() {}

    public static AccumulatorUpdates open(String folder) {
        return OPEN.computeIfAbsent(folder, _ -> new AccumulatorUpdates());
    }

    static AccumulatorUpdates of(String folder) {
        AccumulatorUpdates updates = OPEN.get(folder);
        if (updates == null) {
            throw VonkException.unsupported("an accumulator in a DataFrame's function that runs on a cluster");
        }
        return updates;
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
