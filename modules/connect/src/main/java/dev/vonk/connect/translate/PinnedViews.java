package dev.vonk.connect.translate;

import dev.vonk.engine.Session;
import dev.vonk.planner.analyzer.KeptViews;
import dev.vonk.syntax.Relation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A Connect plan looks its views up whenever it runs. A DataFrame of classic Spark keeps those that it was made from,
/// and jobs rely on that when they give one name to each step in turn.
public final class PinnedViews {
    /// By plan id.
    private final Map<Long, KeptViews> kept = new ConcurrentHashMap<>();

    /// If `frame` is a query or a table, its names mean from now on what they mean now.
    public void pin(org.apache.spark.connect.proto.Relation frame, Session session) {
        String text = frame.getSql().getQuery()
                + frame.getWithRelations().getRoot().getSql().getQuery()
                + frame.getRead().getNamedTable().getUnparsedIdentifier();
        if (!text.isEmpty() && frame.getCommon().hasPlanId()) {
            kept.computeIfAbsent(
                    frame.getCommon().getPlanId(), _ -> session.catalog().keepViews(text));
        }
    }

    Relation around(Relation relation, long planId) {
        KeptViews views = kept.get(planId);
        return views == null || views.gone().isEmpty() ? relation : new Relation.Pinned(relation, views);
    }
}
