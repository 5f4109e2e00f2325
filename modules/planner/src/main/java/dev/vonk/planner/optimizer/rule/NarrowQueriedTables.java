package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.QueriedTable;
import dev.vonk.planner.optimizer.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Tells a database of the filter and the limit above its table. Both stay in the plan, so the table need only promise
/// to drop no row that they would keep.
public final class NarrowQueriedTables implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return switch (node) {
            case Filter _ -> narrow(node, -1);
            case Limit(LogicalPlan input, long offset, long count)
            when count < Limit.ALL - offset -> {
                LogicalPlan narrowed = narrow(input, offset + count);
                yield narrowed == input ? node : new Limit(narrowed, offset, count);
            }
            default -> node;
        };
    }

    private static LogicalPlan narrow(LogicalPlan plan, long rows) {
        return switch (plan) {
            case Scan scan when scan.table() instanceof QueriedTable table -> narrow(scan, table, List.of(), rows);
            // A volatile condition must see every row.
            case Filter(Scan scan, Expression condition)
            when scan.table() instanceof QueriedTable table && !Expressions.isVolatile(condition) ->
                new Filter(narrow(scan, table, Expressions.conjuncts(condition), rows), condition);
            case Project project -> {
                LogicalPlan narrowed = narrow(project.input(), rows);
                yield narrowed == project.input() ? plan : new Project(narrowed, project.assignments());
            }
            default -> plan;
        };
    }

    private static Scan narrow(Scan scan, QueriedTable table, List<Expression> conditions, long rows) {
        Map<Column, Expression> fields = new HashMap<>();
        for (int i = 0; i < scan.fields().size(); i++) {
            Column column = scan.output().get(i);
            fields.put(column, new Input(scan.fields().get(i), column.type(), column.nullable()));
        }
        List<Expression> onFields = conditions.stream()
                .map(condition -> Expressions.substitute(condition, fields))
                .toList();
        return new Scan(table.narrowed(onFields, rows), scan.fields(), scan.output());
    }
}
