package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Relation;

/// Turns the unresolved plan into a logical one, in one pass from the leaves up. One analyzer serves one session, from
/// any thread.
public final class Analyzer {
    public Analyzer(Catalog catalog) {}

    /// The names of the result's output columns are the ones that the user sees.
    public LogicalPlan analyze(Relation relation, Settings settings) {
        throw new UnsupportedOperationException();
    }

    /// Drops what was remembered of earlier DataFrames. Called when a view or a file that they may read has
    /// changed.
    public void invalidate() {}
}
