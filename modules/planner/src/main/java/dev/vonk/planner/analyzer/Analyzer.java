package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Relation;
import java.util.List;

/// Turns the unresolved plan into a logical one, in one pass from the leaves up. One analyzer serves one session, from
/// any thread.
///
/// [Context#resolve] hands each kind of relation to the class for its job, which gives back a [Resolved]: a plan, and
/// the [Scope] of names by which the operator above may refer to its columns. An operator looks names up in a
/// [Namespace] and types its expressions with an [ExpressionResolver].
public final class Analyzer {
    private final Catalog catalog;
    private final RecentPlans recent = new RecentPlans();

    public Analyzer(Catalog catalog) {
        this.catalog = catalog;
    }

    /// The names of the result's output columns are the ones that the user sees. The plan may be kept, as a view
    /// is, and so does not know the time: [QueryTime#fix] comes before each execution.
    public LogicalPlan analyze(Relation relation, Settings settings) {
        return resolve(relation, settings, recent.visit(settings)).plan();
    }

    /// Clients ask for the schema of a DataFrame that they go on building, often at each step, so its analysis is
    /// remembered.
    public StructType schema(Relation relation, Settings settings) {
        RecentPlans.Visit visit = recent.visit(settings);
        Resolved resolved = resolve(relation, settings, visit);
        if (relation instanceof Relation.Tagged dataFrame) {
            visit.remember(dataFrame, resolved);
        }
        return resolved.plan().schema();
    }

    /// The scope of a command's target.
    public RowScope scope(Relation target, List<Relation.Cte> ctes, Settings settings) {
        Context context = Context.of(new Query(catalog, settings, recent.visit(settings)));
        return new RowScope(ctes.isEmpty() ? context : Ctes.define(ctes, context), List.of()).of(target);
    }

    /// Drops what was remembered of earlier DataFrames. Called when a view or a file that they may read has
    /// changed.
    public void invalidate() {
        recent.clear();
    }

    private Resolved resolve(Relation relation, Settings settings, RecentPlans.Visit visit) {
        return Context.of(new Query(catalog, settings, visit)).resolve(relation);
    }
}
