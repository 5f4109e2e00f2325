package dev.vonk.engine;

import dev.vonk.data.Settings;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.planner.optimizer.Optimizer;
import dev.vonk.planner.physical.PhysicalPlanner;
import java.time.Instant;

/// The steps from an analysed plan to a physical one, which are the same for running a query and for explaining it.
///
/// @param now what `current_timestamp` gives in all of the query
record Planning(Settings settings, Instant now) {
    Planning(Settings settings) {
        this(settings, Instant.now());
    }

    LogicalPlan optimize(LogicalPlan analyzed) {
        return Optimizer.optimize(StoredTables.open(QueryTime.fix(analyzed, now)), settings);
    }

    PhysicalQuery physical(LogicalPlan optimized) {
        return Optimizations.of(settings).call(() -> PhysicalPlanner.plan(optimized, settings));
    }
}
