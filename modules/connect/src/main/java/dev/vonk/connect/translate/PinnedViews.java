package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Session;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.analyzer.KeptViews;
import dev.vonk.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A Connect plan looks its views up whenever it runs. A SparkR DataFrame keeps those that it was made from, and
/// scripts rely on that when they give one name to each step in turn.
public final class PinnedViews {
    /// By plan id.
    private final Map<Long, KeptViews> kept = new ConcurrentHashMap<>();

    /// If `frame` is a query or a table, its names mean from now on what they mean now.
    public void pin(org.apache.spark.connect.proto.Relation frame, Session session) {
        String text = (frame.getSql().getQuery()
                        + frame.getRead().getNamedTable().getUnparsedIdentifier())
                .toLowerCase(Locale.ROOT);
        if (text.isEmpty() || !frame.getCommon().hasPlanId()) {
            return;
        }
        Map<String, LogicalPlan> plans = new HashMap<>();
        for (Entry view : session.catalog().temporaryViews(false)) {
            String name = view.name().name();
            try {
                if (text.contains(name.toLowerCase(Locale.ROOT))) {
                    session.catalog().relation(List.of(name)).ifPresent(source -> plans.put(name, source.plan()));
                }
            } catch (VonkException _) {
                // If the query does read this view, its own analysis says what is wrong.
            }
        }
        if (!plans.isEmpty()) {
            kept.put(frame.getCommon().getPlanId(), new KeptViews(plans));
        }
    }

    Relation around(Relation relation, long planId) {
        KeptViews views = kept.get(planId);
        return views == null ? relation : new Relation.Pinned(relation, views);
    }
}
