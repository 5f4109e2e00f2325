package dev.vonk.planner.explain;

import static dev.vonk.planner.explain.ExpressionText.list;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.RecursiveTable;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// A logical plan as EXPLAIN shows it: a line for each node, above its subqueries and then its inputs.
public final class LogicalPlanText {
    private LogicalPlanText() {}

    public static String of(LogicalPlan plan) {
        return outline(plan, _ -> "").text();
    }

    /// `note` gives what to add to the end of each node's line, such as its estimated size.
    public static Outline outline(LogicalPlan plan, Function<LogicalPlan, String> note) {
        List<LogicalPlan> subqueries = new ArrayList<>();
        Plans.expressions(plan).forEach(expression -> collectSubqueries(expression, subqueries));
        List<Outline> children = new ArrayList<>();
        for (LogicalPlan subquery : subqueries) {
            Outline outline = outline(subquery, note);
            children.add(outline.renamed("Subquery: " + outline.name()));
        }
        List<LogicalPlan> inputs = plan instanceof Scan scan && scan.table() instanceof RecursiveTable table
                ? List.of(table.anchor(), table.step())
                : Plans.inputs(plan);
        inputs.forEach(input -> children.add(outline(input, note)));
        return Outline.of(line(plan) + note.apply(plan), "", children);
    }

    /// The notes of EXPLAIN COST. A size is that of the node's rows in memory.
    public static Function<LogicalPlan, String> statistics(Estimator estimator) {
        return plan -> String.format(
                Locale.ROOT,
                ", Statistics(sizeInBytes=%s, rowCount=%.0f)",
                Amounts.bytes(estimator.bytes(plan)),
                estimator.rows(plan));
    }

    private static void collectSubqueries(Expression expression, List<LogicalPlan> found) {
        if (expression instanceof Subquery subquery) {
            found.add(subquery.query());
        }
        Expressions.children(expression).forEach(child -> collectSubqueries(child, found));
    }

    private static String line(LogicalPlan plan) {
        return switch (plan) {
            case Scan scan -> "Scan " + scan.table().name() + " " + list(scan.output(), ExpressionText::of);
            case Filter filter -> "Filter " + ExpressionText.of(filter.condition());
            case Project project -> "Project " + list(project.assignments(), LogicalPlanText::assignment);
            case Aggregate(var _, var keys, var measures) ->
                "Aggregate " + list(keys, ExpressionText::of) + " " + list(measures, LogicalPlanText::measure);
            case Join join ->
                "Join " + join.kind()
                        + (join.condition().equals(Literal.TRUE) ? "" : " " + ExpressionText.of(join.condition()))
                        + (join.nullAware() == null ? "" : " null-aware " + ExpressionText.of(join.nullAware()))
                        + (join.mark() == null ? "" : " AS " + ExpressionText.of(join.mark()));
            case Sort sort ->
                "Sort " + list(sort.keys(), ExpressionText::of) + (sort.global() ? "" : " within partitions");
            case Limit(var _, long offset, long count) ->
                "Limit " + (count == Limit.ALL ? "all" : count) + (offset == 0 ? "" : " offset " + offset);
            case Generate generate ->
                "Generate " + (generate.outer() ? "outer " : "") + ExpressionText.of(generate.rows()) + " AS "
                        + list(generate.columns(), ExpressionText::of);
            case Window window ->
                "Window "
                        + list(
                                window.measures(),
                                each -> ExpressionText.of(each.call()) + " AS " + ExpressionText.of(each.column()))
                        + " by " + list(window.partitionBy(), ExpressionText::of) + " in order "
                        + list(window.orderBy(), ExpressionText::of);
            case Expand expand ->
                "Expand " + list(expand.added(), ExpressionText::of) + " "
                        + list(expand.variants(), values -> list(values, ExpressionText::of));
            case Union union -> "Union " + list(union.output(), ExpressionText::of);
            case Repartition(var _, int partitions, var keys, var _, var _) ->
                "Repartition " + partitions + " " + list(keys, ExpressionText::of);
            case LogicalPlan.Hinted hinted -> "ResolvedHint " + hinted.strategy();
            case LogicalPlan.UserRows rows -> "UserRows " + list(rows.columns(), ExpressionText::of);
            case LogicalPlan.Python python ->
                "Python "
                        + list(
                                python.calls(),
                                call -> call.function().name() + list(call.arguments(), ExpressionText::of))
                        + " " + list(python.columns(), ExpressionText::of);
            case Coalesce coalesce -> "Coalesce " + coalesce.partitions();
        };
    }

    private static String assignment(Assignment assignment) {
        return (assignment.isIdentity() ? "" : ExpressionText.of(assignment.value()) + " AS ")
                + ExpressionText.of(assignment.column());
    }

    private static String measure(Measure measure) {
        return ExpressionText.of(measure.call()) + " AS " + ExpressionText.of(measure.column());
    }
}
