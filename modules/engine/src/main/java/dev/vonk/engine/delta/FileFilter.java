package dev.vonk.engine.delta;

import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metrics;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.exec.scan.ScanPruner;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.Pruner;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.planner.optimizer.Optimizer;
import dev.vonk.planner.physical.PhysicalPlanner;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// Tells from the log whether a file can hold a row that meets a condition.
final class FileFilter {
    private FileFilter() {}

    /// The condition goes through the optimizer, so it prunes as it would in a query.
    ///
    /// @param scan of a [DeltaScan]
    /// @param condition its terms that read other columns than the scan's, or hold subqueries, rule nothing out
    static Predicate<AddFile> of(LogicalPlan.Scan scan, Expression condition, Settings settings) {
        List<Expression> terms = Expressions.conjuncts(condition).stream()
                .filter(term -> scan.output().containsAll(Expressions.columns(term))
                        && !Expressions.isVolatile(term)
                        && !Expressions.hasSubquery(term))
                .toList();
        if (terms.isEmpty()) {
            return _ -> true;
        }
        LogicalPlan filtered = QueryTime.fix(new LogicalPlan.Filter(scan, Expressions.and(terms)), Instant.now());
        PhysicalQuery query = PhysicalPlanner.plan(Optimizer.optimize(filtered, settings), settings);
        for (PhysicalPlan node : PhysicalPlans.nodes(query.root())) {
            if (node instanceof PhysicalPlan.Scan physical
                    && query.tables().get(physical.table()) instanceof DeltaScan files) {
                Pruner pruner = new ScanPruner(physical, Map.of(), new Metrics());
                return file -> files.mayMatch(file, pruner);
            }
        }
        return _ -> true;
    }
}
