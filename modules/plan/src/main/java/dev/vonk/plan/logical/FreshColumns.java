package dev.vonk.plan.logical;

import static dev.vonk.plan.expression.Expressions.mapAll;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import java.util.HashMap;
import java.util.Map;

/// Copies a plan with new ids for all the columns that it defines, for another occurrence of a view, a CTE or a
/// DataFrame.
public final class FreshColumns {
    private final Map<Column, Column> renamed = new HashMap<>();
    private boolean numbersInOrder;

    /// A copy whose ids depend only on the plan's shape, so that plans which differ in nothing but ids and names
    /// are equal.
    public static LogicalPlan canonical(LogicalPlan plan) {
        FreshColumns columns = new FreshColumns();
        columns.numbersInOrder = true;
        return columns.copy(plan);
    }

    public LogicalPlan copy(LogicalPlan plan) {
        return Plans.transformUp(plan, node -> defineAnew(Plans.mapExpressions(node, this::rename)));
    }

    /// What `column` is called in the copy. A column from outside the plan stays as it is.
    public Column renamed(Column column) {
        Column fresh = renamed.get(column);
        return fresh == null ? column : column.withId(fresh.id());
    }

    private Expression rename(Expression expression) {
        return Expressions.transformUp(expression, node -> switch (node) {
            case Column column -> renamed(column);
            case Subquery(var kind, var query, var values) -> new Subquery(kind, copy(query), values);
            default -> node;
        });
    }

    private LogicalPlan defineAnew(LogicalPlan plan) {
        return switch (plan) {
            case Scan scan -> new Scan(scan.table(), scan.fields(), mapAll(scan.output(), this::define));
            case Project(var input, var assignments) ->
                new Project(input, mapAll(assignments, each -> new Assignment(define(each.column()), each.value())));
            case Aggregate(var input, var keys, var measures) ->
                new Aggregate(input, keys, mapAll(measures, each -> new Measure(define(each.column()), each.call())));
            case Join(var kind, var left, var right, var condition, Column mark, var nullAware, var hint)
            when mark != null -> new Join(kind, left, right, condition, define(mark), nullAware, hint);
            case Generate(var input, var rows, var numbered, var outer, var columns) ->
                new Generate(input, rows, numbered, outer, mapAll(columns, this::define));
            case LogicalPlan.UserRows rows -> rows.with(rows.input(), mapAll(rows.columns(), this::define));
            case LogicalPlan.Python python -> python.with(python.input(), mapAll(python.columns(), this::define));
            case Window window ->
                window.with(
                        window.input(),
                        mapAll(window.measures(), each -> new WindowMeasure(define(each.column()), each.call())));
            case Expand(var input, var added, var variants) -> new Expand(input, mapAll(added, this::define), variants);
            case Union(var inputs, var output) -> new Union(inputs, mapAll(output, this::define));
            default -> plan;
        };
    }

    private Column define(Column column) {
        renamed.computeIfAbsent(
                column,
                _ -> numbersInOrder ? column.withId(-1L - renamed.size()) : Column.fresh(column.name(), column));
        return renamed(column);
    }
}
