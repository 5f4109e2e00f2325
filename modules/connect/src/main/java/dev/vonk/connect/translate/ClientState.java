package dev.vonk.connect.translate;

import dev.vonk.connect.rdd.ClientRdds;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.connect.proto.MapPartitions;
import org.jspecify.annotations.Nullable;

/// What a client's requests leave on the server for its later ones, beside what the engine's [Session] holds.
public final class ClientState implements AutoCloseable {
    /// The `catalog.createTable` calls that have run, each with the name of its table.
    final Map<org.apache.spark.connect.proto.Relation, List<String>> createdTables = new ConcurrentHashMap<>();

    /// See [Translation#notePersisted].
    final Map<MapPartitions, Relation> persistedBarriers = new ConcurrentHashMap<>();

    private final Uploads uploads = new Uploads();
    private final Artifacts artifacts = new Artifacts();
    private final PinnedViews pinnedViews = new PinnedViews();
    private volatile String clientType = "";
    private @Nullable ClientRdds rdds;

    public Uploads uploads() {
        return uploads;
    }

    /// Notes how the client describes itself in a request, which says what its functions were serialised with.
    public void clientType(String description) {
        clientType = description;
    }

    String clientType() {
        return clientType;
    }

    public PinnedViews pinnedViews() {
        return pinnedViews;
    }

    public Artifacts artifacts() {
        return artifacts;
    }

    /// Made when first needed, as most sessions have no RDD.
    public synchronized ClientRdds rdds(Session session) {
        if (rdds == null) {
            rdds = new ClientRdds(session, artifacts);
        }
        return rdds;
    }

    public synchronized List<byte[]> takeAccumulatorUpdates() {
        return rdds == null ? List.of() : rdds.takeAccumulatorUpdates();
    }

    @Override
    public synchronized void close() {
        artifacts.close();
        if (rdds != null) {
            rdds.close();
        }
        uploads.close();
    }
}
