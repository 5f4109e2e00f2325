package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.Formats;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.analyzer.Catalog;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One session's temporary views, and its way to files.
final class SessionCatalog implements Catalog {
    private final Supplier<Settings> settings;
    private final Map<String, View> views = new ConcurrentHashMap<>();

    private record View(String name, LogicalPlan plan) {}

    SessionCatalog(Supplier<Settings> settings) {
        this.settings = settings;
    }

    void createView(String name, LogicalPlan plan, boolean replace) {
        if (replace) {
            views.put(key(name), new View(name, plan));
        } else if (views.putIfAbsent(key(name), new View(name, plan)) != null) {
            throw VonkException.analysis(
                    "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                    "There is a temporary view `" + name + "` already. Replace it, drop it, or choose another name.");
        }
    }

    boolean dropView(String name) {
        return views.remove(key(name)) != null;
    }

    @Override
    public Optional<LogicalPlan> view(String name) {
        return Optional.ofNullable(views.get(key(name))).map(View::plan);
    }

    @Override
    public List<String> viewNames() {
        return views.values().stream().map(View::name).sorted().toList();
    }

    @Override
    public boolean isFormat(String name) {
        return Formats.isKnown(name);
    }

    @Override
    public Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        return Formats.open(format, paths, options, schema, settings.get());
    }

    private String key(String name) {
        return settings.get().get(Setting.CASE_SENSITIVE) ? name : name.toLowerCase(Locale.ROOT);
    }
}
