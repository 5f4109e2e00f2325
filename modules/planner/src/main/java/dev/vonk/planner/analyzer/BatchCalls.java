package dev.vonk.planner.analyzer;

import dev.vonk.data.UserCode;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Binds [BatchCode]: users' functions, aggregators and typed operations in Java and Scala.
final class BatchCalls {
    private BatchCalls() {}

    /// Code with the arguments that it was bound to, cast as it wants them.
    private record Fitted(BatchCode.Bound bound, List<Expression> arguments) {
        static Fitted of(BatchCode code, List<Expression> given, Mode mode) {
            BatchCode.Bound bound =
                    code.bind(given.stream().map(Expression::type).toList());
            List<Expression> arguments = new ArrayList<>();
            for (Expression argument : given) {
                arguments.add(Functions.cast(argument, bound.parameters().get(arguments.size()), mode));
            }
            return new Fitted(bound, List.copyOf(arguments));
        }
    }

    /// An input, from whose `plan` the rest can be computed.
    private record Side(
            LogicalPlan plan, Expression row, @Nullable Expression key, List<SortKey> order) {
        static Side of(Relation.UserInput input, Context context) {
            Resolved rows = context.resolve(input.rows());
            Namespace namespace = Namespace.of(context, rows);
            ExpressionResolver resolver = ExpressionResolver.of(context, namespace, Clause.GROUP_BY);
            Expression key = input.key() == null ? null : orderable(input.key(), resolver);
            List<SortKey> order = input.order().stream()
                    .map(by -> new SortKey(orderable(by.value(), resolver), by.ascending(), by.nullsFirst()))
                    .toList();
            return new Side(namespace.plan(rows), PythonFrames.rowOf(rows.scope()), key, order);
        }

        private static Expression orderable(Expr expr, ExpressionResolver resolver) {
            Expression value = resolver.resolve(expr);
            Ordering.requireOrderable(value.type());
            return value;
        }
    }

    static Expression resolve(BatchCode code, Expr.Call call, ExpressionResolver resolver) {
        if (code instanceof BatchCode.Aggregate) {
            return AggregateCalls.measure(
                    aggregate(code, call, resolver.inAggregate(Clause.AGGREGATE_ARGUMENT)), resolver);
        }
        FunctionCalls.requireScalarSyntax(call);
        Fitted fitted = Fitted.of(
                code,
                FunctionCalls.arguments(call, resolver),
                resolver.context().mode());
        BatchCode.Bound bound = fitted.bound;
        return new Call(
                        UserCalls.nameInPlan(call.name()),
                        List.of(),
                        bound.code().type(),
                        bound.nullable(),
                        new Call.Traits(true, !bound.deterministic(), bound.strict()),
                        Mode.NEUTRAL,
                        bound.code())
                .withArguments(fitted.arguments);
    }

    /// `resolver` is the one for the call's arguments.
    static AggregateCall aggregate(BatchCode code, Expr.Call call, ExpressionResolver resolver) {
        List<Expression> given = FunctionCalls.arguments(call, resolver);
        Expression filter = AggregateCalls.filter(call, given, resolver);
        Fitted fitted = Fitted.of(code, given, resolver.context().mode());
        return new AggregateCall(
                UserCalls.nameInPlan(call.name()),
                fitted.arguments,
                List.of(),
                call.distinct(),
                filter,
                fitted.bound.code().type(),
                fitted.bound.nullable(),
                true,
                Mode.NEUTRAL,
                (BatchCode.Aggregate) fitted.bound.code());
    }

    static Resolved rows(Relation.UserRows relation, Context context) {
        List<Side> sides =
                relation.inputs().stream().map(input -> Side.of(input, context)).toList();
        Side first = sides.getFirst();
        if (sides.size() == 1) {
            return rows(relation.code(), first.plan, List.of(first.row), first.key, first.order, context);
        }
        // Both inputs become one, in which a row has null for the values of the other input.
        Side second = sides.getLast();
        List<Expression> keys = List.of(Objects.requireNonNull(first.key), Objects.requireNonNull(second.key));
        DataType keyType = Functions.bind("coalesce", keys, context.mode()).type();
        List<Expression> left = new ArrayList<>(List.of(Functions.cast(keys.getFirst(), keyType, context.mode())));
        List<Expression> right = new ArrayList<>(List.of(Functions.cast(keys.getLast(), keyType, context.mode())));
        addAlone(first.row, left, right);
        addAlone(second.row, right, left);
        first.order.forEach(by -> addAlone(by.value(), left, right));
        second.order.forEach(by -> addAlone(by.value(), right, left));
        List<Column> columns = left.stream()
                .map(value -> Column.fresh("value", value.type(), true))
                .toList();
        List<SortKey> order = new ArrayList<>();
        order.add(new SortKey(Functions.bind(Call.IS_NULL, List.of(columns.get(1)), Mode.NEUTRAL), true, true));
        sides.forEach(side -> side.order.forEach(by -> order.add(by.withValue(columns.get(2 + order.size())))));
        LogicalPlan both =
                new LogicalPlan.Union(List.of(project(first.plan, left), project(second.plan, right)), columns);
        return rows(relation.code(), both, columns.subList(1, 3), columns.getFirst(), order, context);
    }

    private static void addAlone(Expression value, List<Expression> own, List<Expression> other) {
        own.add(value);
        other.add(new Literal(value.type(), null));
    }

    private static LogicalPlan project(LogicalPlan input, List<Expression> values) {
        return new LogicalPlan.Project(
                input,
                values.stream()
                        .map(value -> new Assignment(Column.fresh("value", value), value))
                        .toList());
    }

    private static Resolved rows(
            UserCode code,
            LogicalPlan input,
            List<? extends Expression> rows,
            @Nullable Expression key,
            List<SortKey> order,
            Context context) {
        List<Expression> given = new ArrayList<>(rows);
        if (key != null) {
            given.add(key);
        }
        Fitted fitted = Fitted.of((BatchCode) code, given, context.mode());
        return Resolved.leaf(new LogicalPlan.UserRows(
                input,
                (BatchCode.Rows) fitted.bound.code(),
                fitted.arguments.subList(0, rows.size()),
                key == null ? null : fitted.arguments.getLast(),
                List.copyOf(order),
                PythonFrames.columnsOf((StructType) fitted.bound.code().type())));
    }
}
