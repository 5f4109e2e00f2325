package dev.vonk.planner.analyzer;

import dev.vonk.data.Limits;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/// What holds throughout the analysis of one query.
final class Query {
    private final Catalog catalog;
    private final Settings settings;
    private final RecentPlans.Visit recent;
    private final Mode mode;
    private final Identifiers identifiers;
    private final Map<Relation.Read, Table> opened = new HashMap<>();
    private final Map<List<String>, Optional<Catalog.Source>> found = new HashMap<>();
    private int depth;

    Query(Catalog catalog, Settings settings, RecentPlans.Visit recent) {
        this.catalog = catalog;
        this.settings = settings;
        this.recent = recent;
        this.mode = Mode.of(settings);
        this.identifiers = settings.get(Setting.CASE_SENSITIVE) ? Identifiers.EXACT : Identifiers.ANY_CASE;
    }

    /// Goes one relation or expression deeper, until [#ascend].
    void descend() {
        if (depth == Limits.LEVELS) {
            throw Limits.exceeded(
                    "The query is", Limits.LEVELS, "operations deep. Cut it in parts with checkpoint() or a table.");
        }
        depth++;
    }

    void ascend() {
        depth--;
    }

    Catalog catalog() {
        return catalog;
    }

    Settings settings() {
        return settings;
    }

    RecentPlans.Visit recent() {
        return recent;
    }

    Mode mode() {
        return mode;
    }

    Identifiers identifiers() {
        return identifiers;
    }

    /// A view that the query reads twice is analysed once.
    Optional<Catalog.Source> relation(List<String> name) {
        return found.computeIfAbsent(name, catalog::relation);
    }

    /// Files that the query reads twice are listed once.
    Table open(Relation.Read read) {
        String format = Objects.requireNonNullElse(read.format(), settings.get(Setting.DEFAULT_FORMAT));
        return opened.computeIfAbsent(read, _ -> catalog.open(format, read.paths(), read.options(), read.schema()));
    }
}
