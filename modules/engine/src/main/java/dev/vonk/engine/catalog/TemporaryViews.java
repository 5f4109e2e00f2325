package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/// The temporary views of one session, or the global ones that all sessions of an engine share.
public final class TemporaryViews {
    private final Map<String, Entry> views = new ConcurrentHashMap<>();

    Optional<Entry> find(String key) {
        return Optional.ofNullable(views.get(key));
    }

    List<Entry> all() {
        return List.copyOf(new TreeMap<>(views).values());
    }

    void put(String key, Entry view, boolean replace) {
        if (replace) {
            views.put(key, view);
        } else if (views.putIfAbsent(key, view) != null) {
            throw analysis(
                    "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                    "There is a temporary view " + view.name().quoted()
                            + " already. Replace it, drop it, or choose another name.");
        }
    }

    boolean remove(String key) {
        return views.remove(key) != null;
    }
}
