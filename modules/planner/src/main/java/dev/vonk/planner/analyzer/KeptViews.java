package dev.vonk.planner.analyzer;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Relation;
import java.util.Map;
import java.util.function.Supplier;

/// The temporary views that a DataFrame was made from.
public interface KeptViews extends Relation.Pinned.Views {
    /// By name, those that have been replaced or dropped since.
    Map<String, Supplier<LogicalPlan>> gone();
}
