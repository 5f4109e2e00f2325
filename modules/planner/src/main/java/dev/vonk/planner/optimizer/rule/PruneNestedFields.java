package dev.vonk.planner.optimizer.rule;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Narrows a scanned struct to the members that the query takes from it, at any depth and inside arrays. A column
/// keeps its id, and its uses are given the members' new positions.
public final class PruneNestedFields implements Rule {
    /// What is read of a value: all of it, or some members.
    private static final class Use {
        boolean whole;
        final TreeMap<Integer, Use> members = new TreeMap<>();

        DataType narrow(DataType type) {
            if (whole || members.isEmpty()) {
                return type;
            } else if (type instanceof ArrayType array) {
                return new ArrayType(narrow(array.element()), array.containsNull());
            }
            List<Field> fields = new ArrayList<>();
            members.forEach((position, use) -> {
                Field field = ((StructType) type).fields().get(position);
                fields.add(new Field(field.name(), use.narrow(field.type()), field.nullable(), field.metadata()));
            });
            return new StructType(fields);
        }
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        Map<Column, Use> uses = new HashMap<>();
        collect(plan, uses);
        plan.output().forEach(column -> noteWhole(column, uses));
        uses.entrySet()
                .removeIf(each -> each.getValue()
                        .narrow(each.getKey().type())
                        .equals(each.getKey().type()));
        return uses.isEmpty() ? plan : Plans.transformUp(plan, node -> narrowed(node, uses));
    }

    private static void collect(LogicalPlan plan, Map<Column, Use> uses) {
        Plans.inputs(plan).forEach(input -> collect(input, uses));
        if (plan instanceof Scan scan && scan.table().canReadMembers()) {
            scan.output().stream()
                    .filter(column -> column.type() instanceof StructType || column.type() instanceof ArrayType)
                    .forEach(column -> uses.putIfAbsent(column, new Use()));
        } else if (uses.isEmpty()) {
            return;
        } else if (plan instanceof Project project) {
            project.assignments().stream()
                    .filter(each -> !each.isIdentity())
                    .forEach(each -> noteWhole(each.value(), uses));
        } else if (plan instanceof Union union) {
            union.inputs().forEach(input -> input.output().forEach(column -> noteWhole(column, uses)));
        } else {
            Plans.expressions(plan).forEach(expression -> noteWhole(expression, uses));
        }
    }

    private static void noteWhole(Expression expression, Map<Column, Use> uses) {
        Use use = useOf(expression, uses);
        if (use != null) {
            use.whole = true;
        } else {
            Expressions.children(expression).forEach(child -> noteWhole(child, uses));
        }
    }

    /// Null unless the expression is a scanned column or a member of one.
    private static @Nullable Use useOf(Expression expression, Map<Column, Use> uses) {
        if (expression instanceof Column column) {
            return uses.get(column);
        }
        int position = position(expression);
        Use outer = position < 0 ? null : useOf(((Call) expression).argument(0), uses);
        return outer == null ? null : outer.members.computeIfAbsent(position, _ -> new Use());
    }

    private static int position(Expression expression) {
        return expression instanceof Call call
                        && (call.function().equals(Call.GET_FIELD)
                                || call.function().equals(Call.GET_FIELDS))
                        && call.argument(1) instanceof Literal(var _, Long position)
                ? position.intValue()
                : -1;
    }

    private static LogicalPlan narrowed(LogicalPlan node, Map<Column, Use> uses) {
        return switch (node) {
            case Scan(var table, var fields, var output)
            when output.stream().anyMatch(uses::containsKey) -> {
                List<Column> columns = Expressions.mapAll(output, column -> narrowed(column, uses));
                Map<Integer, DataType> types = new HashMap<>();
                for (int i = 0; i < fields.size(); i++) {
                    types.put(fields.get(i), columns.get(i).type());
                }
                yield new Scan(table.withMembers(types), fields, columns);
            }
            case Project(var input, var assignments) ->
                new Project(
                        input,
                        Expressions.mapAll(
                                assignments,
                                each -> new Assignment(narrowed(each.column(), uses), narrowed(each.value(), uses))));
            default -> Plans.mapExpressions(node, expression -> narrowed(expression, uses));
        };
    }

    private static Column narrowed(Column column, Map<Column, Use> uses) {
        Use use = uses.get(column);
        return use == null
                ? column
                : new Column(
                        column.id(), column.name(), use.narrow(column.type()), column.nullable(), column.metadata());
    }

    private static Expression narrowed(Expression expression, Map<Column, Use> uses) {
        if (expression instanceof Column column) {
            return narrowed(column, uses);
        }
        int position = position(expression);
        Use use = position < 0 ? null : useOf(expression, uses);
        if (use == null) {
            return Expressions.mapChildren(expression, child -> narrowed(child, uses));
        }
        Call member = (Call) expression;
        Use outer = Objects.requireNonNull(useOf(member.argument(0), uses));
        Expression base = narrowed(member.argument(0), uses);
        // Inside a value that is read whole, nothing moves.
        if (base.type().equals(member.argument(0).type())) {
            return member.withArguments(List.of(base, member.argument(1)));
        }
        Literal moved = new Literal(member.argument(1).type(), (long)
                outer.members.headMap(position).size());
        return new Call(
                member.function(),
                List.of(base, moved),
                use.narrow(member.type()),
                member.nullable(),
                member.traits(),
                member.mode());
    }
}
