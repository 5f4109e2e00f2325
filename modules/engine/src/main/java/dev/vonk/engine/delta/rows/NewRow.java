package dev.vonk.engine.delta.rows;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.schema.Fields;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.delta.Constraints;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableRows;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The row that an UPDATE, or one clause of a MERGE, writes. It has the transaction's columns, which may be more than
/// the [Target]'s.
final class NewRow {
    private final Target target;
    private final boolean updates;
    private final StructType schema;

    /// By the positions of a column and its members.
    private final Map<List<Integer>, Expression> assigned = new HashMap<>();

    /// @param updates whether what is not assigned keeps its value. Otherwise it gets its default.
    NewRow(Target target, boolean updates) {
        this.target = target;
        this.updates = updates;
        schema = schema(target);
    }

    /// `kept`, and then the table's columns as the one of `rows` has them that `choice` numbers. They are null
    /// where that is null, or there is none.
    static LogicalPlan project(
            LogicalPlan input,
            List<Column> kept,
            Expression choice,
            List<? extends @Nullable NewRow> rows,
            Target target) {
        List<Column> columns = RowExpressions.columns(schema(target));
        List<Assignment> plain =
                new ArrayList<>(kept.stream().map(Assignment::identity).toList());
        List<Assignment> complete = new ArrayList<>(plain);
        Metadata metadata = target.change().metadata();
        for (int field = 0; field < columns.size(); field++) {
            Column column = columns.get(field);
            Field declared = metadata.schema().fields().get(field);
            List<Expression.When> values = new ArrayList<>();
            List<Expression.When> generated = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                NewRow row = rows.get(i);
                Expression isChosen = RowExpressions.call(Call.EQUAL, choice, Target.number(i));
                if (row != null && Fields.has(declared, Fields.GENERATION) && !row.assigns(List.of(field))) {
                    Expression value =
                            new Constraints(metadata, target.change().context()).generated(declared, columns);
                    generated.add(new Expression.When(isChosen, row.typed(value, column.type())));
                } else if (row != null) {
                    values.add(new Expression.When(isChosen, row.value(field)));
                }
            }
            plain.add(new Assignment(column, choose(values, new Literal(column.type(), null))));
            complete.add(
                    generated.isEmpty()
                            ? Assignment.identity(column)
                            : new Assignment(Column.fresh(column.name(), column), choose(generated, column)));
        }
        return new Project(new Project(input, plain), complete);
    }

    /// The column and the members that the left side of an assignment names.
    static List<String> path(Expr column, Target target) {
        List<String> path = target.scope().path(column);
        if (path.isEmpty()) {
            var _ = target.scope().resolve(column);
            throw analysis("DELTA_CANNOT_RESOLVE_COLUMN", "Only the table's columns can be given a value.");
        }
        return path;
    }

    void assign(List<String> path, Expr value, RowScope scope) {
        boolean isDefault = value instanceof Expr.Name(var parts, var _, var _)
                && parts.size() == 1
                && parts.getFirst().equalsIgnoreCase("default")
                && scope.path(value).isEmpty();
        if (!isDefault) {
            assign(path, target.resolve(value, scope));
            return;
        }
        List<Integer> positions = positions(path);
        if (positions.size() > 1) {
            assign(path, new Literal(SimpleType.NULL, null));
        } else if (!Fields.has(declared(positions.getFirst()), Fields.GENERATION)) {
            assign(path, defaultOf(positions.getFirst()));
        }
    }

    void assign(List<String> path, Expression value) {
        List<Integer> positions = positions(path);
        if (assigns(positions)
                || IntStream.range(1, positions.size())
                        .anyMatch(end -> assigned.containsKey(positions.subList(0, end)))) {
            throw analysis("DELTA_CONFLICT_SET_COLUMN", quote(path) + " is given a value twice, whole or in part.");
        }
        assigned.put(positions, fit(value, field(positions)));
    }

    Collection<Expression> values() {
        return assigned.values();
    }

    /// Whether the field, or a part of it, is given a value.
    private boolean assigns(List<Integer> positions) {
        return assigned.keySet().stream()
                .anyMatch(each -> each.size() >= positions.size()
                        && each.subList(0, positions.size()).equals(positions));
    }

    private Expression value(int position) {
        Field field = schema.fields().get(position);
        Expression before =
                updates && position < target.columns().size() ? target.columns().get(position) : defaultOf(position);
        return value(
                List.of(position),
                before.type().equals(Schemas.nullableType(field.type())) ? before : fit(before, field));
    }

    private Expression value(List<Integer> positions, Expression before) {
        if (!assigns(positions) || assigned.containsKey(positions)) {
            return assigned.getOrDefault(positions, before);
        }
        List<Expression> arguments = new ArrayList<>();
        List<String> names = ((StructType) before.type()).names();
        for (int member = 0; member < names.size(); member++) {
            List<Integer> inner = new ArrayList<>(positions);
            inner.add(member);
            Literal name = new Literal(StringType.STRING, Bytes.of(names.get(member)));
            arguments.add(name);
            arguments.add(value(inner, Functions.extract(before, name, true, Mode.NEUTRAL)));
        }
        return typed(Functions.bind("named_struct", arguments, Mode.NEUTRAL), before.type());
    }

    /// Unlike INSERT, these commands make any cast that the user could write.
    private Expression fit(Expression value, Field field) {
        DataType type = Schemas.nullableType(field.type());
        Setting.StorePolicy policy = target.change().context().settings().get(Setting.STORE_POLICY);
        boolean casts = policy == Setting.StorePolicy.ANSI
                && !value.type().equals(type)
                && (value.type() == SimpleType.BOOLEAN || type == SimpleType.BOOLEAN);
        Expression cast = casts ? Functions.cast(value, type, new Mode(true, mode().timeZone())) : value;
        return typed(
                new TableRows(target.change().metadata(), target.change().context())
                        .fit(cast, field, StoreAssignment.Purpose.MERGE_BY_NAME),
                type);
    }

    /// The branches of a CASE agree even in what can be null.
    private Expression typed(Expression value, DataType type) {
        return value.type().equals(type) ? value : Functions.cast(value, type, mode());
    }

    /// With the notes that [#schema] lacks.
    private Field declared(int position) {
        return target.change().metadata().schema().fields().get(position);
    }

    private Expression defaultOf(int position) {
        Field field = declared(position);
        return Fields.has(field, Fields.DEFAULT)
                ? target.resolve(DefaultValues.of(DeltaTables.column(field)), target.scope())
                : new Literal(SimpleType.NULL, null);
    }

    private List<Integer> positions(List<String> path) {
        List<Integer> positions = new ArrayList<>();
        DataType type = schema;
        for (String name : path) {
            if (!(type instanceof StructType struct)) {
                throw analysis(
                        "DELTA_UNSUPPORTED_FIELD_UPDATE_NON_STRUCT",
                        quote(path) + " cannot be given a value: " + type.sql() + " is not a struct.");
            }
            positions.add(Fields.position(struct, name));
            if (positions.getLast() < 0) {
                throw analysis(
                        "FIELD_NOT_FOUND", "There is no " + quote(List.of(name)) + " among " + struct.names() + ".");
            }
            type = struct.fields().get(positions.getLast()).type();
        }
        return positions;
    }

    private Field field(List<Integer> positions) {
        Field field = schema.fields().get(positions.getFirst());
        for (int member : positions.subList(1, positions.size())) {
            field = ((StructType) field.type()).fields().get(member);
        }
        return field;
    }

    private Mode mode() {
        return Mode.of(target.change().context().settings());
    }

    private static StructType schema(Target target) {
        return Fields.withoutInternalNotes(target.change().metadata().schema());
    }

    static Expression choose(List<Expression.When> branches, Expression otherwise) {
        return branches.isEmpty() ? otherwise : new Expression.Case(branches, otherwise);
    }

    private static String quote(List<String> path) {
        return "`" + String.join("`.`", path) + "`";
    }
}
