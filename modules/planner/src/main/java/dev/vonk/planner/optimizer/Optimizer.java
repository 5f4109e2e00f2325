package dev.vonk.planner.optimizer;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.planner.optimizer.aggregate.AggregatesFromMetadata;
import dev.vonk.planner.optimizer.aggregate.ConditionalsToFilters;
import dev.vonk.planner.optimizer.aggregate.CountRowsForNonNulls;
import dev.vonk.planner.optimizer.aggregate.MergeScalarAggregates;
import dev.vonk.planner.optimizer.aggregate.PushAggregatesBelowJoins;
import dev.vonk.planner.optimizer.aggregate.RemoveDerivedGroupKeys;
import dev.vonk.planner.optimizer.aggregate.RemoveInnerDistinct;
import dev.vonk.planner.optimizer.aggregate.RemoveRedundantDistinct;
import dev.vonk.planner.optimizer.aggregate.SeparateDistinctAggregates;
import dev.vonk.planner.optimizer.aggregate.SplitDistinctAggregates;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import dev.vonk.planner.optimizer.filter.MergeBounds;
import dev.vonk.planner.optimizer.filter.MoveFiltersIntoInnerJoins;
import dev.vonk.planner.optimizer.filter.OrderConjuncts;
import dev.vonk.planner.optimizer.filter.PropagateConstants;
import dev.vonk.planner.optimizer.filter.PushDownFilters;
import dev.vonk.planner.optimizer.join.AttachJoinHints;
import dev.vonk.planner.optimizer.join.OneRowSidesToScalars;
import dev.vonk.planner.optimizer.join.PushSemiJoinsBelowAggregates;
import dev.vonk.planner.optimizer.join.ReorderJoins;
import dev.vonk.planner.optimizer.python.ExtractPythonCalls;
import dev.vonk.planner.optimizer.python.PythonWindows;
import dev.vonk.planner.optimizer.rule.CollapseRepartitions;
import dev.vonk.planner.optimizer.rule.FlattenUnions;
import dev.vonk.planner.optimizer.rule.JoinLocalPartitions;
import dev.vonk.planner.optimizer.rule.MergeProjects;
import dev.vonk.planner.optimizer.rule.MergeWindows;
import dev.vonk.planner.optimizer.rule.NarrowQueriedTables;
import dev.vonk.planner.optimizer.rule.PropagateEmptyRelations;
import dev.vonk.planner.optimizer.rule.PruneColumns;
import dev.vonk.planner.optimizer.rule.PruneNestedFields;
import dev.vonk.planner.optimizer.rule.PushDownLimits;
import dev.vonk.planner.optimizer.rule.RelaxSingleJoins;
import dev.vonk.planner.optimizer.rule.RemoveNeedlessSortKeys;
import dev.vonk.planner.optimizer.rule.RemoveNeedlessSorts;
import dev.vonk.planner.optimizer.rule.RemoveOrderOfOneRow;
import dev.vonk.planner.optimizer.rule.SimplifyOuterJoins;
import dev.vonk.planner.optimizer.subquery.RemoveSubqueries;
import dev.vonk.planner.statistics.Estimator;
import java.util.List;
import java.util.stream.IntStream;

/// Rewrites a logical plan into a cheaper one with the same output columns, in the same order, and with no subquery
/// left. The rules run in a fixed order, and not to a fixed point: each does its whole job in one walk.
public final class Optimizer {
    private Optimizer() {}

    public static LogicalPlan optimize(LogicalPlan plan, Settings settings) {
        return Optimizations.of(settings).call(() -> {
            LogicalPlan result = plan;
            for (Rule rule : settings.get(Setting.OPTIMIZER) ? allRules() : essentialRules()) {
                result = rule.apply(result);
            }
            return withNamesOf(plan.output(), new ExtractPythonCalls().apply(result));
        });
    }

    /// A rule that can be excluded as a whole. The others ask before each of their kinds of step.
    private static Rule named(Optimization name, Rule rule) {
        return plan -> name.applies() ? rule.apply(plan) : plan;
    }

    private static List<Rule> essentialRules() {
        return List.of(
                new JoinLocalPartitions(),
                new RemoveSubqueries(),
                new PythonWindows(),
                new AttachJoinHints(),
                new MoveFiltersIntoInnerJoins());
    }

    private static List<Rule> allRules() {
        Estimator estimator = new Estimator();
        return List.of(
                new JoinLocalPartitions(),
                // Before subqueries become joins, which would seem not to need their input's order.
                named(Optimization.REMOVE_NEEDLESS_SORTS, new RemoveNeedlessSorts()),
                new RemoveSubqueries(),
                new PythonWindows(),
                new AttachJoinHints(),
                named(Optimization.PRUNE_COLUMNS, new PruneColumns()),
                named(Optimization.MERGE_PROJECTS, new MergeProjects()),
                new SimplifyExpressions(),
                named(Optimization.RELAX_SINGLE_JOINS, new RelaxSingleJoins()),
                named(Optimization.SIMPLIFY_OUTER_JOINS, new SimplifyOuterJoins()),
                new PushDownFilters(),
                named(Optimization.PROPAGATE_CONSTANTS, new PropagateConstants()),
                new MergeBounds(),
                named(Optimization.PROPAGATE_EMPTY_RELATIONS, new PropagateEmptyRelations()),
                named(Optimization.REMOVE_INNER_DISTINCT, new RemoveInnerDistinct()),
                named(Optimization.REMOVE_REDUNDANT_DISTINCT, new RemoveRedundantDistinct()),
                named(Optimization.REMOVE_DERIVED_GROUP_KEYS, new RemoveDerivedGroupKeys()),
                named(Optimization.CONDITIONALS_TO_FILTERS, new ConditionalsToFilters()),
                named(Optimization.COUNT_ROWS_FOR_NON_NULLS, new CountRowsForNonNulls()),
                new AggregatesFromMetadata(),
                named(Optimization.MERGE_SCALAR_AGGREGATES, new MergeScalarAggregates(estimator)),
                named(Optimization.SEPARATE_DISTINCT_AGGREGATES, new SeparateDistinctAggregates(estimator)),
                named(Optimization.SPLIT_DISTINCT_AGGREGATES, new SplitDistinctAggregates(estimator)),
                new PushDownLimits(),
                new RemoveOrderOfOneRow(),
                named(Optimization.REMOVE_NEEDLESS_SORT_KEYS, new RemoveNeedlessSortKeys()),
                named(Optimization.COLLAPSE_REPARTITIONS, new CollapseRepartitions()),
                named(Optimization.PUSH_SEMI_JOINS_BELOW_AGGREGATES, new PushSemiJoinsBelowAggregates(estimator)),
                named(Optimization.REORDER_JOINS, new ReorderJoins(estimator)),
                named(Optimization.PUSH_AGGREGATES_BELOW_JOINS, new PushAggregatesBelowJoins(estimator)),
                named(Optimization.ONE_ROW_SIDES_TO_SCALARS, new OneRowSidesToScalars()),
                named(Optimization.ORDER_CONJUNCTS, new OrderConjuncts(estimator)),
                named(Optimization.PRUNE_COLUMNS, new PruneColumns()),
                named(Optimization.MERGE_PROJECTS, new MergeProjects()),
                named(Optimization.MERGE_WINDOWS, new MergeWindows()),
                named(Optimization.FLATTEN_UNIONS, new FlattenUnions()),
                named(Optimization.PRUNE_NESTED_FIELDS, new PruneNestedFields()),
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
