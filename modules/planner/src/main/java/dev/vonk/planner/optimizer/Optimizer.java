package dev.vonk.planner.optimizer;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.optimizer.aggregate.ConditionalsToFilters;
import dev.vonk.planner.optimizer.aggregate.MergeScalarAggregates;
import dev.vonk.planner.optimizer.aggregate.PushAggregatesBelowJoins;
import dev.vonk.planner.optimizer.aggregate.SplitDistinctAggregates;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import dev.vonk.planner.optimizer.filter.MoveFiltersIntoInnerJoins;
import dev.vonk.planner.optimizer.filter.OrderConjuncts;
import dev.vonk.planner.optimizer.filter.PushDownFilters;
import dev.vonk.planner.optimizer.join.AttachJoinHints;
import dev.vonk.planner.optimizer.join.OneRowSidesToScalars;
import dev.vonk.planner.optimizer.join.ReorderJoins;
import dev.vonk.planner.optimizer.rule.JoinLocalPartitions;
import dev.vonk.planner.optimizer.rule.MergeProjects;
import dev.vonk.planner.optimizer.rule.NarrowQueriedTables;
import dev.vonk.planner.optimizer.rule.PropagateEmptyRelations;
import dev.vonk.planner.optimizer.rule.PruneColumns;
import dev.vonk.planner.optimizer.rule.PushDownLimits;
import dev.vonk.planner.optimizer.rule.RelaxSingleJoins;
import dev.vonk.planner.optimizer.rule.RemoveNeedlessSorts;
import dev.vonk.planner.optimizer.rule.SimplifyOuterJoins;
import dev.vonk.planner.optimizer.subquery.RemoveSubqueries;
import dev.vonk.planner.statistics.Estimator;
import java.util.List;
import java.util.stream.IntStream;

/// Rewrites a logical plan into a cheaper one with the same output columns, in the same order, and with no subquery
/// left. The rules run once each, in a fixed order: each does its whole job in one walk.
public final class Optimizer {
    private Optimizer() {}

    public static LogicalPlan optimize(LogicalPlan plan, Settings settings) {
        LogicalPlan result = plan;
        for (Rule rule : settings.get(Setting.OPTIMIZER) ? allRules() : essentialRules()) {
            result = rule.apply(result);
        }
        return withNamesOf(plan.output(), result);
    }

    private static List<Rule> essentialRules() {
        return List.of(
                new JoinLocalPartitions(),
                new RemoveSubqueries(),
                new AttachJoinHints(),
                new MoveFiltersIntoInnerJoins());
    }

    private static List<Rule> allRules() {
        Estimator estimator = new Estimator();
        return List.of(
                new JoinLocalPartitions(),
                // Before subqueries become joins, which would seem not to need their input's order.
                new RemoveNeedlessSorts(),
                new RemoveSubqueries(),
                new AttachJoinHints(),
                new PruneColumns(),
                new MergeProjects(),
                new SimplifyExpressions(),
                new RelaxSingleJoins(),
                new SimplifyOuterJoins(),
                new PushDownFilters(),
                new PropagateEmptyRelations(),
                new ConditionalsToFilters(),
                new MergeScalarAggregates(estimator),
                new SplitDistinctAggregates(estimator),
                new PushDownLimits(),
                new ReorderJoins(estimator),
                new PushAggregatesBelowJoins(estimator),
                new OneRowSidesToScalars(),
                new OrderConjuncts(estimator),
                new PruneColumns(),
                new MergeProjects(),
                new NarrowQueriedTables());
    }

    /// Rules know columns by id alone, so the names and nullability that the user was promised are put back last.
    private static LogicalPlan withNamesOf(List<Column> promised, LogicalPlan plan) {
        if (plan.schema().fields().equals(promised.stream().map(Column::field).toList())) {
            return plan;
        }
        Project top = plan instanceof Project project ? project : Project.of(plan, plan.output());
        return new Project(
                top.input(),
                IntStream.range(0, promised.size())
                        .mapToObj(i -> new Assignment(
                                promised.get(i), top.assignments().get(i).value()))
                        .toList());
    }
}
