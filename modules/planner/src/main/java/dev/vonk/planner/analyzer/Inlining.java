package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Puts a SQL function's arguments in the places of its parameters. A volatile argument must have one value for the
/// whole call, so it is computed first rather than copied.
final class Inlining {
    /// Copying larger arguments would make nested calls grow exponentially.
    private static final int LARGEST_COPIED = 64;

    private Inlining() {}

    static Expression into(Expression body, List<Column> parameters, List<Expression> arguments) {
        boolean queries = Expressions.hasSubquery(body);
        for (int i = 0; i < parameters.size(); i++) {
            Column parameter = parameters.get(i);
            Expression argument = arguments.get(i);
            if (queries && Expressions.isVolatile(argument) && !canCopy(parameter, body)) {
                throw VonkException.unsupported("a nondeterministic argument for a SQL function that holds a subquery");
            } else if (!queries
                    && (Expressions.isVolatile(argument) || Projections.size(argument) > LARGEST_COPIED)
                    && !canCopy(parameter, body)) {
                List<Expression> operands = new ArrayList<>(arguments);
                operands.add(new Lambda(parameters, body));
                return new Call(
                        Call.LET,
                        List.copyOf(operands),
                        body.type(),
                        body.nullable(),
                        new Call.Traits(false, false, false),
                        Mode.NEUTRAL);
            }
        }
        Map<Column, Expression> values = new HashMap<>();
        parameters.forEach(parameter -> values.put(parameter, arguments.get(values.size())));
        return replace(body, values);
    }

    static LogicalPlan into(LogicalPlan body, List<Column> parameters, List<Expression> arguments) {
        Map<Column, Expression> copied = new HashMap<>();
        List<Assignment> computed = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (Expressions.isVolatile(arguments.get(i)) || Expressions.hasSubquery(arguments.get(i))) {
                computed.add(new Assignment(parameters.get(i), arguments.get(i)));
            } else {
                copied.put(parameters.get(i), arguments.get(i));
            }
        }
        LogicalPlan rows = replace(body, copied);
        if (computed.isEmpty()) {
            return rows;
        }
        LogicalPlan once = new Project(Scan.of(MemoryTable.ONE_ROW), List.copyOf(computed));
        return Project.of(new Join(JoinKind.INNER, once, rows, Literal.TRUE), rows.output());
    }

    /// Whether the body reads the parameter at most once for each row.
    private static boolean canCopy(Column parameter, Expression body) {
        return reads(parameter, body) <= 1;
    }

    private static int reads(Column parameter, Expression expression) {
        if (expression instanceof Lambda || expression instanceof Subquery) {
            return Expressions.columns(expression).contains(parameter) ? 2 : 0;
        }
        return expression.equals(parameter)
                ? 1
                : Expressions.children(expression).stream()
                        .mapToInt(child -> reads(parameter, child))
                        .sum();
    }

    private static LogicalPlan replace(LogicalPlan plan, Map<Column, Expression> values) {
        return Plans.transformExpressions(plan, node -> argumentFor(node, values));
    }

    private static Expression replace(Expression expression, Map<Column, Expression> values) {
        return Expressions.transformWithSubqueries(expression, node -> argumentFor(node, values));
    }

    /// Each copy of a subquery needs column ids of its own.
    private static Expression argumentFor(Expression node, Map<Column, Expression> values) {
        return node instanceof Column column && values.containsKey(column)
                ? Expressions.mapSubqueries(values.get(column), query -> new FreshColumns().copy(query))
                : node;
    }
}
