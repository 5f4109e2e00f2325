package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.Formats;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.analyzer.Catalog;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One session's temporary views, and its way to files.
final class SessionCatalog implements Catalog {
    private final Supplier<Settings> settings;
    private final Map<String, View> views;
    /// The keys of the views whose queries are being analysed through this catalog.
    private final List<String> expanding;

    private record View(String name, Function<Catalog, LogicalPlan> definition) {}

    SessionCatalog(Supplier<Settings> settings) {
        this(settings, new ConcurrentHashMap<>(), List.of());
    }

    private SessionCatalog(Supplier<Settings> settings, Map<String, View> views, List<String> expanding) {
        this.settings = settings;
        this.views = views;
        this.expanding = expanding;
    }

    void createView(String name, LogicalPlan plan, boolean replace) {
        add(name, _ -> plan, replace);
    }

    void createQueryView(String name, Relation query, boolean replace) {
        add(name, QueryView.define(name, query, settings.get(), replace ? inside(name) : this)::plan, replace);
    }

    private void add(String name, Function<Catalog, LogicalPlan> definition, boolean replace) {
        if (replace) {
            views.put(key(name), new View(name, definition));
        } else if (views.putIfAbsent(key(name), new View(name, definition)) != null) {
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
        return Optional.ofNullable(views.get(key(name)))
                .map(view -> view.definition().apply(inside(name)));
    }

    /// This catalog, as the definition of the view `name` sees it.
    private SessionCatalog inside(String name) {
        if (expanding.contains(key(name))) {
            throw VonkException.analysis("RECURSIVE_VIEW", "The view `" + name + "` would read itself.");
        }
        return new SessionCatalog(
                settings,
                views,
                Stream.concat(expanding.stream(), Stream.of(key(name))).toList());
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
