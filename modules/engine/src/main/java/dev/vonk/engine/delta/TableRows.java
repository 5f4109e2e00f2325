package dev.vonk.engine.delta;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.schema.Fields;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/// Turns a query's rows into rows of a Delta table: its columns, in its order, with its types.
public record TableRows(Metadata metadata, CommandContext context) {
    /// Pairs columns and struct members by name. A column that the rows lack is generated, or gets its default or
    /// null.
    public LogicalPlan byName(LogicalPlan rows) {
        List<Assignment> given = new ArrayList<>();
        List<Integer> generated = new ArrayList<>();
        StructType schema = rows.schema();
        for (Field field : metadata.schema().fields()) {
            int source = Fields.position(schema, field.name());
            Expression value;
            if (source >= 0) {
                value = rows.output().get(source);
            } else if (Fields.has(field, Fields.DEFAULT)) {
                value = DefaultValues.resolve(
                        DefaultValues.of(DeltaTables.column(field)), context.catalog(), context.settings());
            } else {
                value = new Expression.Literal(SimpleType.NULL, null);
            }
            if (source < 0 && Fields.has(field, Fields.GENERATION)) {
                generated.add(given.size());
            }
            given.add(assignment(field, fit(value, field, StoreAssignment.Purpose.MERGE_BY_NAME)));
        }
        LogicalPlan fitted = new Project(rows, given);
        return generated.isEmpty() ? fitted : generate(fitted, generated);
    }

    /// Computes some generated columns anew, in rows that have the table's columns.
    private LogicalPlan generate(LogicalPlan rows, Collection<Integer> positions) {
        List<Assignment> all =
                new ArrayList<>(rows.output().stream().map(Assignment::identity).toList());
        List<Column> columns =
                rows.output().subList(0, metadata.schema().fields().size());
        for (int position : positions) {
            Field field = metadata.schema().fields().get(position);
            all.set(position, assignment(field, new Constraints(metadata, context).generated(field, columns)));
        }
        return new Project(rows, all);
    }

    /// A value for a column, cast as SQL's writes to a Delta table do: a string may be read as any type. Nulls
    /// pass, at any depth, and are left to the [Constraints].
    public Expression fit(Expression value, Field field, StoreAssignment.Purpose purpose) {
        DeclaredType declared = Fields.declaredType(field);
        DataType type = Schemas.nullableType(field.type());
        if (declared.lengths().isEmpty() && Schemas.nullableType(value.type()).equals(type)) {
            return value;
        }
        Settings settings = context.settings();
        Setting.StorePolicy policy = settings.get(Setting.STORE_POLICY);
        ZoneId zone = settings.get(Setting.TIME_ZONE);
        boolean parses =
                value.type() instanceof StringType && !Types.isNested(type) && policy == Setting.StorePolicy.ANSI;
        return new StoreAssignment(purpose, policy, zone)
                .bind(
                        parses ? Functions.cast(value, type, new Mode(true, zone)) : value,
                        new DeclaredType(type, declared.lengths()),
                        field.name());
    }

    private static Assignment assignment(Field field, Expression value) {
        return new Assignment(Column.fresh(field.name(), value.type(), true), value);
    }
}
