package dev.vonk.engine.delta.rows;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Layout;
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
import dev.vonk.functions.type.Types;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The row that an UPDATE, or one clause of a MERGE, writes. It has the transaction's columns, which may be more than
/// the [Target]'s.
final class NewRow {
    private final Target target;
    private final boolean updates;
    private final boolean evolves;
    private final StructType schema;

    /// By the positions of a column and its members.
    private final Map<List<Integer>, Expression> assigned = new HashMap<>();

    /// @param updates whether what is not assigned keeps its value. Otherwise it gets its default.
    /// @param evolves whether a struct may be given a value that lacks some of its members
    NewRow(Target target, boolean updates, boolean evolves) {
        this.target = target;
        this.updates = updates;
        this.evolves = evolves;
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
        boolean isDefault = DefaultValues.isKeyword(value) && scope.path(value).isEmpty();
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
            throw analysis(
                    updates ? "DELTA_CONFLICT_SET_COLUMN" : "DELTA_DUPLICATE_COLUMNS_ON_INSERT",
                    quote(path) + " is given a value twice, whole or in part.");
        }
        requireSameMembers(value.type(), field(positions).type(), path);
        assigned.put(positions, fit(value, field(positions)));
    }

    /// What `*` does with a column of the source. The members that only the table has keep their values.
    void takeOver(String column, Expression value) {
        int position = Fields.position(schema, column);
        assign(List.of(column), updates && evolves ? overlaid(value, before(position)) : value);
    }

    private static Expression overlaid(Expression value, Expression before) {
        if (!(value.type() instanceof StructType given && before.type() instanceof StructType struct)
                || !lacksMembers(given, struct)) {
            return value;
        }
        Expression merged = struct(struct, member -> {
            Expression old = member(before, struct.names().get(member));
            int position = Fields.position(given, struct.names().get(member));
            return position < 0 ? old : overlaid(member(value, given.names().get(position)), old);
        });
        Expression bothNull = new Expression.And(
                List.of(RowExpressions.call(Call.IS_NULL, value), RowExpressions.call(Call.IS_NULL, before)));
        return new Expression.Case(List.of(new Expression.When(bothNull, new Literal(merged.type(), null))), merged);
    }

    private static boolean lacksMembers(StructType given, StructType struct) {
        return struct.fields().stream().anyMatch(field -> {
            int position = Fields.position(given, field.name());
            return position < 0
                    || (given.types().get(position) instanceof StructType inner
                            && field.type() instanceof StructType wanted
                            && lacksMembers(inner, wanted));
        });
    }

    private void requireSameMembers(DataType from, DataType to, List<String> path) {
        if (from instanceof StructType given && to instanceof StructType struct) {
            for (Field member : given.fields()) {
                int position = Fields.position(struct, member.name());
                if (position < 0
                        || (!evolves && given.fields().size() != struct.fields().size())) {
                    throw analysis(
                            "DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION",
                            quote(path) + " needs the members " + struct.names() + ", and its value has "
                                    + given.names() + ". MERGE WITH SCHEMA EVOLUTION lets them differ.");
                }
                requireSameMembers(member.type(), struct.types().get(position), path);
            }
        } else if (from.layout() == Layout.LIST && from.getClass() == to.getClass()) {
            requireSameMembers(Values.elementType(from), Values.elementType(to), path);
        }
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
        List<Integer> positions = List.of(position);
        if (assigned.containsKey(positions)) {
            return assigned.get(positions);
        }
        // Only the column knows the lengths of its members.
        Expression value = value(positions, before(position));
        return assigns(positions) ? fit(value, schema.fields().get(position)) : value;
    }

    /// What a column has unless it is assigned.
    private Expression before(int position) {
        Field field = schema.fields().get(position);
        Expression before =
                updates && position < target.columns().size() ? target.columns().get(position) : defaultOf(position);
        return before instanceof Column && before.type().equals(Schemas.nullableType(field.type()))
                ? before
                : fit(before, field);
    }

    private Expression value(List<Integer> positions, Expression before) {
        if (!assigns(positions) || assigned.containsKey(positions)) {
            return assigned.getOrDefault(positions, before);
        }
        StructType type = (StructType) before.type();
        return typed(
                struct(
                        type,
                        member -> value(
                                Stream.concat(positions.stream(), Stream.of(member))
                                        .toList(),
                                member(before, type.names().get(member)))),
                type);
    }

    private static Expression struct(StructType names, IntFunction<Expression> members) {
        List<Expression> arguments = new ArrayList<>();
        for (String name : names.names()) {
            arguments.addAll(
                    List.of(new Literal(StringType.STRING, Bytes.of(name)), members.apply(arguments.size() / 2)));
        }
        return Functions.bind("named_struct", arguments, Mode.NEUTRAL);
    }

    private static Expression member(Expression struct, String name) {
        return Functions.extract(struct, new Literal(StringType.STRING, Bytes.of(name)), true, Mode.NEUTRAL);
    }

    /// Unlike INSERT, these commands make any cast that the user could write.
    private Expression fit(Expression value, Field field) {
        DataType type = Schemas.nullableType(field.type());
        DataType from = value.type();
        boolean casts = target.change().context().settings().get(Setting.STORE_POLICY) == Setting.StorePolicy.ANSI
                && !(from.isNumeric() && type.isNumeric())
                && !(Types.isNested(from) && from.getClass() == type.getClass());
        Expression cast = casts ? Functions.writtenCast(value, type, new Mode(true, mode().timeZone())) : value;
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
                        "INVALID_EXTRACT_BASE_FIELD_TYPE",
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
}
