package dev.vonk.planner.analyzer;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Relation;
import java.util.Map;

/// The plans that some temporary views had at one time, by their names. It has no equal, as comparing plans is slow.
public final class KeptViews implements Relation.Pinned.Views {
    private final Map<String, LogicalPlan> plans;

    public KeptViews(Map<String, LogicalPlan> plans) {
        this.plans = Map.copyOf(plans);
    }

    /// A CTE hides a view of its name, so that is what each becomes.
    Context within(Context outer) {
        Context context = outer;
        for (Map.Entry<String, LogicalPlan> view : plans.entrySet()) {
            context = context.withCte(view.getKey(), view::getValue);
        }
        return context;
    }
}
