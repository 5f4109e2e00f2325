package dev.vonk.plan.logical;

import static dev.vonk.plan.expression.Expressions.mapAll;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Python;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.UserRows;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Walks and rewrites logical plans. A rewrite that changes nothing returns the object that it was given.
public final class Plans {
    private Plans() {}

    public static List<LogicalPlan> inputs(LogicalPlan plan) {
        return switch (plan) {
            case Scan _ -> List.of();
            case Filter filter -> List.of(filter.input());
            case Project project -> List.of(project.input());
            case Aggregate aggregate -> List.of(aggregate.input());
            case Window window -> List.of(window.input());
            case Generate generate -> List.of(generate.input());
            case UserRows rows -> List.of(rows.input());
            case Python python -> List.of(python.input());
            case Expand expand -> List.of(expand.input());
            case Join join -> List.of(join.left(), join.right());
            case Hinted hinted -> List.of(hinted.input());
            case Sort sort -> List.of(sort.input());
            case Limit limit -> List.of(limit.input());
            case Union union -> union.inputs();
            case Repartition repartition -> List.of(repartition.input());
            case Coalesce coalesce -> List.of(coalesce.input());
        };
    }

    public static LogicalPlan mapInputs(LogicalPlan plan, UnaryOperator<LogicalPlan> change) {
        List<LogicalPlan> before = inputs(plan);
        List<LogicalPlan> after = mapAll(before, change);
        if (after == before) {
            return plan;
        }
        LogicalPlan first = after.getFirst();
        return switch (plan) {
            case Scan _ -> plan;
            case Filter filter -> new Filter(first, filter.condition());
            case Project project -> new Project(first, project.assignments());
            case Aggregate aggregate -> new Aggregate(first, aggregate.keys(), aggregate.measures());
            case Window window -> window.with(first, window.measures());
            case Generate generate -> generate.with(first, generate.rows());
            case UserRows rows -> rows.with(first, rows.columns());
            case Python python -> python.with(first, python.columns());
            case Expand expand -> new Expand(first, expand.added(), expand.variants());
            case Join join -> join.with(first, after.getLast(), join.condition());
            case Hinted hinted -> new Hinted(first, hinted.strategy());
            case Sort sort -> new Sort(first, sort.keys(), sort.global());
            case Limit limit -> new Limit(first, limit.offset(), limit.count());
            case Union union -> new Union(after, union.output());
            case Repartition repartition -> repartition.with(first, repartition.keys());
            case Coalesce coalesce -> new Coalesce(first, coalesce.partitions());
        };
    }

    /// Rewrites inputs before the nodes that read them. Subqueries are not entered.
    public static LogicalPlan transformUp(LogicalPlan plan, UnaryOperator<LogicalPlan> change) {
        return change.apply(mapInputs(plan, input -> transformUp(input, change)));
    }

    /// As [#transformUp], and a node's subqueries are rewritten before it.
    public static LogicalPlan transformWithSubqueries(LogicalPlan plan, UnaryOperator<LogicalPlan> change) {
        return transformUp(
                plan, node -> change.apply(mapSubqueries(node, query -> transformWithSubqueries(query, change))));
    }

    /// Applies `change` to the plan of each subquery that this one node evaluates.
    public static LogicalPlan mapSubqueries(LogicalPlan plan, UnaryOperator<LogicalPlan> change) {
        return mapExpressions(plan, expression -> Expressions.mapSubqueries(expression, change));
    }

    /// Rewrites every part of every expression in the plan and its subqueries, operands first.
    public static LogicalPlan transformExpressions(LogicalPlan plan, UnaryOperator<Expression> change) {
        return transformUp(
                plan, node -> mapExpressions(node, each -> Expressions.transformWithSubqueries(each, change)));
    }

    /// The expressions that this one node evaluates.
    public static List<Expression> expressions(LogicalPlan plan) {
        List<Expression> found = new ArrayList<>();
        var _ = mapExpressions(plan, expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    /// Applies `change` to each expression that this one node evaluates. Grouping keys must stay columns.
    public static LogicalPlan mapExpressions(LogicalPlan plan, UnaryOperator<Expression> change) {
        boolean[] changed = {false};
        UnaryOperator<Expression> noting = expression -> {
            Expression result = change.apply(expression);
            changed[0] |= result != expression;
            return result;
        };
        LogicalPlan result = rebuild(plan, noting);
        return changed[0] ? result : plan;
    }

    /// The columns that `plan` uses and does not produce: what a correlated subquery takes from the query around
    /// it.
    public static Set<Column> outerColumns(LogicalPlan plan) {
        Set<Column> outer = new LinkedHashSet<>();
        expressions(plan).forEach(expression -> Expressions.collectColumns(expression, outer));
        inputs(plan).forEach(input -> outer.addAll(outerColumns(input)));
        inputs(plan).forEach(input -> input.output().forEach(outer::remove));
        return outer;
    }

    /// Whether the rows may still be in an order that a sort gave them.
    public static boolean isSorted(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Sort _ -> true;
            case LogicalPlan.Aggregate _, LogicalPlan.Repartition _ -> false;
            default -> inputs(plan).stream().anyMatch(Plans::isSorted);
        };
    }

    private static LogicalPlan rebuild(LogicalPlan plan, UnaryOperator<Expression> change) {
        return switch (plan) {
            case Scan _, Limit _, Union _, Coalesce _, Hinted _ -> plan;
            case Filter(LogicalPlan input, Expression condition) -> new Filter(input, change.apply(condition));
            case Project(LogicalPlan input, List<Assignment> assignments) ->
                new Project(
                        input, mapAll(assignments, each -> new Assignment(each.column(), change.apply(each.value()))));
            case Aggregate(LogicalPlan input, List<Column> keys, List<Measure> measures) ->
                new Aggregate(input, mapAll(keys, key -> (Column) change.apply(key)), mapAll(measures, measure -> {
                    AggregateCall call = measure.call().mapExpressions(change);
                    return new Measure(measure.column(), call);
                }));
            case Generate generate -> generate.with(generate.input(), change.apply(generate.rows()));
            case UserRows(var input, var code, var rows, var group, var orderBy, var columns) ->
                new UserRows(
                        input,
                        code,
                        mapAll(rows, change),
                        group == null ? null : change.apply(group),
                        mapAll(orderBy, key -> key.withValue(change.apply(key.value()))),
                        columns);
            case Python python ->
                new Python(
                        python.input(),
                        mapAll(python.calls(), call -> call.mapExpressions(change)),
                        python.groupBy() == null ? null : mapAll(python.groupBy(), change),
                        mapAll(python.orderBy(), key -> key.withValue(change.apply(key.value()))),
                        python.columns());
            case Window(var input, var partitionBy, var orderBy, var measures) ->
                new Window(
                        input,
                        mapAll(partitionBy, change),
                        mapAll(orderBy, key -> key.withValue(change.apply(key.value()))),
                        mapAll(
                                measures,
                                each -> new WindowMeasure(
                                        each.column(), each.call().mapExpressions(change))));
            case Join join ->
                new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        change.apply(join.condition()),
                        join.mark(),
                        join.nullAware() == null ? null : change.apply(join.nullAware()),
                        join.hint());
            case Expand(var input, var added, var variants) ->
                new Expand(input, added, mapAll(variants, values -> mapAll(values, change)));
            case Sort(LogicalPlan input, List<SortKey> keys, boolean global) ->
                new Sort(input, mapAll(keys, key -> key.withValue(change.apply(key.value()))), global);
            case Repartition repartition -> repartition.with(repartition.input(), mapAll(repartition.keys(), change));
        };
    }
}
