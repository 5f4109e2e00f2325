package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.syntax.Relation;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The DataFrames that were analysed last, so that one built on top of them costs only its own step.
///
/// An analysis holds the files that its tables had. To hold them no longer than Spark Connect does, only a DataFrame
/// whose own schema was asked for is kept, and only until [#LIFETIME] queries in a row have done without it.
final class RecentPlans {
    private static final int LIFETIME = 32;

    /// @param roots stand for the column ids in `resolved`: two entries have ids in common only if they share a
    ///     root
    private record Entry(Relation.Tagged relation, Resolved resolved, Set<Object> roots, long lastUsed) {}

    /// By plan id, the least recently used first.
    private final LinkedHashMap<Long, Entry> entries = new LinkedHashMap<>();

    private Settings settings = Settings.DEFAULTS;
    private long generation;
    private long queries;

    synchronized Visit visit(Settings current) {
        if (!current.equals(settings)) {
            clear();
            settings = current;
        }
        queries++;
        entries.values().removeIf(entry -> queries - entry.lastUsed() > LIFETIME);
        return new Visit(generation);
    }

    synchronized void clear() {
        entries.clear();
        generation++;
    }

    private synchronized @Nullable Entry get(long planId, long asOf) {
        return asOf == generation ? entries.get(planId) : null;
    }

    private synchronized void put(Relation.Tagged relation, Resolved resolved, Set<Object> roots, long asOf) {
        if (asOf == generation) {
            entries.putLast(relation.planId(), new Entry(relation, resolved, roots, queries));
            if (entries.size() > LIFETIME) {
                entries.pollFirstEntry();
            }
        }
    }

    /// One query's use of the entries. It neither sees nor adds any once they have been cleared.
    final class Visit {
        private final long asOf;
        private final Set<Object> rootsInUse = new HashSet<>();

        private Visit(long asOf) {
            this.asOf = asOf;
        }

        /// The earlier analysis of `relation`, unless its column ids are in this query already: a second
        /// occurrence is analysed anew, which gives it ids of its own. The trees are compared because another
        /// client may use the same plan id for another plan.
        @Nullable
        Resolved recall(Relation.Tagged relation) {
            Entry entry = get(relation.planId(), asOf);
            if (entry == null
                    || !Collections.disjoint(entry.roots(), rootsInUse)
                    || !entry.relation().equals(relation)) {
                return null;
            }
            rootsInUse.addAll(entry.roots());
            put(relation, entry.resolved(), entry.roots(), asOf);
            return entry.resolved();
        }

        void remember(Relation.Tagged relation, Resolved resolved) {
            put(relation, resolved, rootsInUse.isEmpty() ? Set.of(new Object()) : Set.copyOf(rootsInUse), asOf);
        }
    }
}
