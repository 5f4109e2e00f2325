package dev.vonk.engine.frame;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Relation;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/// A session's checkpoints: rows that were computed once, and no longer depend on where they came from.
public final class Checkpoints implements AutoCloseable {
    private final Map<String, HeldRows> byId = new ConcurrentHashMap<>();

    /// Returns the new checkpoint's id.
    public String add(HeldRows rows) {
        String id = UUID.randomUUID().toString();
        byId.put(id, rows);
        return id;
    }

    public Relation get(String id) {
        HeldRows rows = byId.get(id);
        if (rows == null) {
            throw VonkException.analysis(
                    "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND",
                    "The checkpoint " + id + " is gone, or belongs to another session.");
        }
        return new Relation.Held(rows.schema(), rows);
    }

    public void remove(String id) {
        Optional.ofNullable(byId.remove(id)).ifPresent(HeldRows::close);
    }

    @Override
    public void close() {
        byId.keySet().forEach(this::remove);
    }
}
