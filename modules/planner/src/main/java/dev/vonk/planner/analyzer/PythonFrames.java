package dev.vonk.planner.analyzer;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Python;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Python functions from the rows of a partition or a group to other rows. Their arguments are the keys, and then
/// each input's row as a struct.
final class PythonFrames {
    private PythonFrames() {}

    /// An input, from whose `plan` the keys and the row can be computed.
    private record Side(LogicalPlan plan, List<Expression> keys, Expression row) {
        static Side of(Relation relation, List<Expr> keys, Context context) {
            Resolved input = context.resolve(relation);
            Namespace namespace = Namespace.of(context, input);
            ExpressionResolver resolver = ExpressionResolver.of(context, namespace, Clause.GROUP_BY);
            List<Expression> values =
                    FunctionCalls.arguments(Expr.Call.of("keys", keys.toArray(Expr[]::new)), resolver);
            values.forEach(key -> Ordering.requireOrderable(key.type()));
            return new Side(namespace.plan(input), values, rowOf(input.scope()));
        }
    }

    static Resolved map(Relation.PythonMap map, Context context) {
        Side side = Side.of(map.input(), Objects.requireNonNullElse(map.keys(), List.of()), context);
        List<Expression> arguments = new ArrayList<>(side.keys);
        arguments.add(side.row);
        return apply(map.function(), side.plan, arguments, map.keys() == null ? null : side.keys, List.of());
    }

    /// Both inputs become one, in which a row has null for the other input's.
    static Resolved cogroup(Relation.PythonCogroup cogroup, Context context) {
        Side left = Side.of(cogroup.left(), cogroup.leftKeys(), context);
        Side right = Side.of(cogroup.right(), cogroup.rightKeys(), context);
        int keys = left.keys.size();
        if (keys != right.keys.size()) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "COGROUP_KEY_COUNT_MISMATCH",
                    "A cogroup needs as many keys on each side, and has " + keys + " and " + right.keys.size() + ".");
        }
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < keys; i++) {
            Expression either =
                    Functions.bind("coalesce", List.of(left.keys.get(i), right.keys.get(i)), context.mode());
            columns.add(Column.fresh("key", either.type(), true));
        }
        columns.add(Column.fresh("left", left.row.type(), true));
        columns.add(Column.fresh("right", right.row.type(), true));
        LogicalPlan both = new Union(
                List.of(padded(left, keys, columns, context), padded(right, keys + 1, columns, context)),
                List.copyOf(columns));
        return apply(cogroup.function(), both, List.copyOf(columns), List.copyOf(columns.subList(0, keys)), List.of());
    }

    private static LogicalPlan padded(Side side, int rowAt, List<Column> columns, Context context) {
        List<Assignment> assignments = new ArrayList<>();
        for (Column column : columns) {
            int position = assignments.size();
            Expression value = position < side.keys.size()
                    ? Functions.cast(side.keys.get(position), column.type(), context.mode())
                    : position == rowAt ? side.row : new Literal(column.type(), null);
            assignments.add(new Assignment(Column.fresh(column.name(), value), value));
        }
        return new Project(side.plan, List.copyOf(assignments));
    }

    static Resolved apply(
            PythonFunction function,
            LogicalPlan input,
            List<Expression> arguments,
            @Nullable List<Expression> groupBy,
            List<SortKey> orderBy) {
        return Resolved.leaf(new Python(
                input,
                List.of(new PythonCall(function, List.copyOf(arguments))),
                groupBy,
                orderBy,
                columnsOf(function)));
    }

    static List<Column> columnsOf(PythonFunction function) {
        if (!(function.type() instanceof StructType schema)) {
            throw VonkException.analysis(
                    "INVALID_SCHEMA.NON_STRUCT_TYPE",
                    Names.quote(function.name()) + " makes rows, so its type must be a struct, and not "
                            + function.type().sql() + ".");
        }
        return columnsOf(schema);
    }

    static List<Column> columnsOf(StructType schema) {
        return schema.fields().stream()
                .map(field -> Column.fresh(field.name(), field.type(), field.nullable())
                        .withMetadata(field.metadata()))
                .toList();
    }

    static Expression rowOf(Scope scope) {
        List<Expression> members = new ArrayList<>();
        scope.visible().forEach(each -> members.addAll(List.of(Constants.string(each.name()), each.column())));
        return Functions.bind("named_struct", members, Mode.NEUTRAL);
    }
}
