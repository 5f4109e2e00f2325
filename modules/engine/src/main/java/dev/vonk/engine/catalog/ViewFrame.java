package dev.vonk.engine.catalog;

import dev.vonk.data.Settings;
import dev.vonk.planner.analyzer.DefaultCollation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The surroundings in which a view's query is analysed, and a record of what it turns out to read.
///
/// @param temporaryViews the only ones that the query sees. Null while the view is being defined, when it sees all.
/// @param read the tables and views that the query names itself
/// @param reached those, and all that they read in turn
record ViewFrame(
        String database,
        Settings settings,
        DefaultCollation collation,
        @Nullable Set<QualifiedName> temporaryViews,
        int depth,
        Set<QualifiedName> read,
        Set<QualifiedName> reached) {
    ViewFrame withCollation(DefaultCollation changed) {
        return new ViewFrame(database, settings, changed, temporaryViews, depth, read, reached);
    }

    boolean sees(QualifiedName temporaryView) {
        return temporaryViews == null || temporaryViews.contains(temporaryView);
    }

    void note(QualifiedName name) {
        read.add(name);
        reached.add(name);
    }
}
