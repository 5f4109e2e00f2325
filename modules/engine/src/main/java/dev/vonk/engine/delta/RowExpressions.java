package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Expressions over one row, such as a constraint or the condition of `replaceWhere`.
public final class RowExpressions {
    private RowExpressions() {}

    /// Resolves an expression's names among `columns`. It may hold no aggregate, window, generator or subquery.
    ///
    /// @param what for the error, such as "a CHECK constraint"
    public static Expression bind(Expr expression, List<Column> columns, String what, CommandContext context) {
        return bind(expression, columns, what, context, Instant.now());
    }

    /// @param now what `current_timestamp` gives
    static Expression bind(Expr expression, List<Column> columns, String what, CommandContext context, Instant now) {
        Relation rows = new Relation.Local(
                new StructType(columns.stream().map(Column::field).toList()), List.of());
        LogicalPlan plan = QueryTime.fix(context.analyze(new Relation.Project(rows, List.of(expression))), now);
        if (!(plan instanceof LogicalPlan.Project(LogicalPlan.Scan scan, var assignments))
                || assignments.size() != 1
                || Expressions.hasSubquery(assignments.getFirst().value())) {
            throw analysis(
                    "DELTA_UNSUPPORTED_EXPRESSION",
                    "Aggregates, windows, generators and subqueries cannot stand in " + what
                            + ", which sees one row at a time.");
        }
        Map<Column, Column> given = new HashMap<>();
        for (int i = 0; i < scan.fields().size(); i++) {
            given.put(scan.output().get(i), columns.get(scan.fields().get(i)));
        }
        return Expressions.substitute(assignments.getFirst().value(), given);
    }

    /// The same expression for an [Evaluator] over batches of `columns`.
    public static Expression overPositions(Expression expression, List<Column> columns) {
        Map<Column, Expression> inputs = new HashMap<>();
        columns.forEach(column -> inputs.put(column, new Expression.Input(inputs.size(), column.type(), true)));
        return Expressions.substitute(expression, inputs);
    }

    /// New columns of a schema's names and types. They can be null, as rows that nobody has checked yet can.
    public static List<Column> columns(StructType schema) {
        return Schemas.nullable(schema).fields().stream()
                .map(field -> Column.fresh(field.name(), field.type(), true))
                .toList();
    }

    public static Expression call(String function, Expression... arguments) {
        return Functions.bind(function, List.of(arguments), Mode.NEUTRAL);
    }

    /// True where `condition` is false or null.
    public static Expression notTrue(Expression condition) {
        return call(Call.NOT, new Expression.Coalesce(List.of(condition, Expression.Literal.FALSE)));
    }

    /// A partition cannot tell the empty string from null, so rows are checked as they will be read.
    public static Expression asPartitionValue(Expression value) {
        if (value.type().layout() != Layout.BYTES) {
            return value;
        }
        Expression isEmpty = call(Call.EQUAL, value, new Expression.Literal(value.type(), Bytes.of("")));
        return new Expression.Case(
                List.of(new Expression.When(isEmpty, new Expression.Literal(value.type(), null))), value);
    }
}
