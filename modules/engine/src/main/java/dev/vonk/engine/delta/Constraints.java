package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.write.RowCheck;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What a table demands of its rows: NOT NULL, CHECK constraints, invariants and generated columns.
public record Constraints(Metadata metadata, CommandContext context) {
    private static final String VIOLATED = "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES";

    /// For rows with the table's columns in its order. Making these also checks that their SQL is valid.
    public List<RowCheck> checks() {
        List<Column> columns = RowExpressions.columns(metadata.schema());
        List<RowCheck> checks = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Field field = metadata.schema().fields().get(i);
            addOfField(field, columns.get(i), null, field.name(), columns, checks);
            String generation = Fields.note(field, Fields.GENERATION);
            if (generation != null) {
                Expression value = generated(field, columns);
                if (metadata.partitionFields().contains(i)) {
                    value = RowExpressions.asPartitionValue(value);
                }
                checks.add(check(
                        RowExpressions.call(Call.EQUAL_NULL_SAFE, columns.get(i), value),
                        VIOLATED,
                        "The column " + quote(field.name()) + " must be " + generation,
                        columns));
            }
        }
        named().forEach((name, sql) -> checks.add(
                check(condition(sql, columns), VIOLATED, "The CHECK constraint " + name + " demands " + sql, columns)));
        return checks;
    }

    /// The SQL of each CHECK constraint, by its name.
    public Map<String, String> named() {
        Map<String, String> named = new TreeMap<>();
        metadata.properties().forEach((key, sql) -> {
            if (key.startsWith(TableProperty.CONSTRAINT)) {
                named.put(key.substring(TableProperty.CONSTRAINT.length()), sql);
            }
        });
        return named;
    }

    /// A CHECK constraint over `columns`.
    public Expression condition(String sql, List<Column> columns) {
        Expression condition = bind(sql, columns, "CHECK_CONSTRAINT");
        if (condition.type() != SimpleType.BOOLEAN) {
            throw analysis(
                    "DELTA_NON_BOOLEAN_CHECK_CONSTRAINT",
                    "The constraint " + sql + " is " + condition.type().sql() + ", and must be BOOLEAN.");
        }
        return condition;
    }

    /// The value of a generated column.
    ///
    /// @param columns one for each of the table's
    public Expression generated(Field field, List<Column> columns) {
        List<Column> ordinary = IntStream.range(0, columns.size())
                .filter(i -> !Fields.has(metadata.schema().fields().get(i), Fields.GENERATION))
                .mapToObj(columns::get)
                .toList();
        String sql = requireNonNull(Fields.note(field, Fields.GENERATION));
        Expression value;
        try {
            value = bind(sql, ordinary, "GENERATED_COLUMN");
        } catch (VonkException e) {
            throw !e.condition().startsWith("UNRESOLVED_COLUMN")
                    ? e
                    : analysis(
                            "DELTA_INVALID_GENERATED_COLUMN_REFERENCES",
                            quote(field.name())
                                    + " can only be made from columns that exist and are not generated themselves. "
                                    + e.reason());
        }
        if (!StoreAssignment.isLossless(value.type(), field.type())) {
            throw analysis(
                    "DELTA_GENERATED_COLUMNS_EXPR_TYPE_MISMATCH",
                    quote(field.name()) + " is " + field.type().sql() + ", and " + sql + " gives "
                            + value.type().sql() + ". Add a CAST.");
        }
        return Functions.cast(value, Schemas.nullableType(field.type()), Mode.of(context.settings()));
    }

    public static RowCheck check(Expression test, String condition, String message, List<Column> columns) {
        return new RowCheck(
                RowExpressions.overPositions(test, columns),
                condition,
                message,
                Expressions.columns(test).stream()
                        .map(columns::indexOf)
                        .sorted()
                        .toList());
    }

    /// @param kind as the names of the error conditions have it
    private Expression bind(String sql, List<Column> columns, String kind) {
        String what = "a " + kind.toLowerCase(Locale.ROOT).replace('_', ' ');
        Expression bound = RowExpressions.bind(SqlParser.expression(sql), columns, what, context);
        if (Expressions.isVolatile(bound)) {
            throw analysis(
                    "DELTA_NON_DETERMINISTIC_EXPRESSION_IN_" + kind,
                    sql + " is not deterministic, as " + what + " must be.");
        } else if (Expressions.contains(bound, node -> node instanceof Call call && call.code() != null)) {
            throw analysis(
                    "DELTA_UDF_IN_" + kind,
                    "A user-defined function cannot stand in " + what + ", since other writers lack it.");
        }
        return bound;
    }

    /// @param parent the struct that holds the field, if any
    private void addOfField(
            Field field,
            Expression value,
            @Nullable Expression parent,
            String path,
            List<Column> columns,
            List<RowCheck> checks) {
        if (!field.nullable()) {
            Expression present = RowExpressions.call(Call.IS_NOT_NULL, value);
            Expression test = parent == null
                    ? present
                    : new Expression.Or(List.of(RowExpressions.call(Call.IS_NULL, parent), present));
            checks.add(new RowCheck(
                    RowExpressions.overPositions(test, columns),
                    "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
                    "The column " + quote(path) + " is NOT NULL, and a row has no value for it",
                    List.of()));
        }
        String invariant = Fields.note(field, Fields.INVARIANTS);
        if (invariant != null) {
            String sql = Json.parse(invariant).object("expression").text("expression");
            checks.add(check(condition(sql, columns), VIOLATED, "The table demands " + sql, columns));
        }
        if (field.type() instanceof StructType struct) {
            for (Field member : struct.fields()) {
                Expression name = new Expression.Literal(StringType.STRING, Bytes.of(member.name()));
                addOfField(
                        member,
                        Functions.extract(value, name, true, Mode.NEUTRAL),
                        value,
                        path + "." + member.name(),
                        columns,
                        checks);
            }
        }
    }
}
