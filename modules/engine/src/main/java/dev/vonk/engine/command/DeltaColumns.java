package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.schema.Widening;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.delta.Constraints;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.Alteration.AddColumns;
import dev.vonk.syntax.Alteration.ChangeColumns;
import dev.vonk.syntax.Alteration.ColumnChange;
import dev.vonk.syntax.Alteration.DropColumns;
import dev.vonk.syntax.Alteration.NewColumn;
import dev.vonk.syntax.Alteration.Position;
import dev.vonk.syntax.Alteration.RenameColumn;
import dev.vonk.syntax.Alteration.ReplaceColumns;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Changes the columns of a Delta table, and the fields inside them, without rewriting a file.
record DeltaColumns(TableChange change) {
    Operation apply(Alteration alteration) {
        return switch (alteration) {
            case AddColumns(List<NewColumn> columns) -> {
                columns.forEach(this::add);
                yield Operation.named("ADD COLUMNS")
                        .with(
                                "columns",
                                columns.stream()
                                        .map(column ->
                                                new Json().set("column", json(DeltaTables.field(column.definition()))))
                                        .toList());
            }
            case ChangeColumns(List<ColumnChange> changes) -> {
                List<Json> changed = changes.stream().map(this::alter).toList();
                yield changed.size() == 1
                        ? Operation.named("CHANGE COLUMN").with("column", changed.getFirst())
                        : Operation.named("CHANGE COLUMNS").with("columns", changed);
            }
            case RenameColumn(List<String> column, String name) -> {
                rename(column, name);
                List<String> renamed = new ArrayList<>(column);
                renamed.set(column.size() - 1, name);
                yield Operation.named("RENAME COLUMN")
                        .with("oldColumnPath", String.join(".", column))
                        .with("newColumnPath", String.join(".", renamed));
            }
            case DropColumns(List<List<String>> columns, boolean ifExists) -> {
                columns.forEach(column -> drop(column, ifExists));
                yield Operation.named("DROP COLUMNS")
                        .with(
                                "columns",
                                columns.stream()
                                        .map(column -> String.join(".", column))
                                        .toList());
            }
            case ReplaceColumns(List<ColumnDefinition> columns) -> {
                replace(columns);
                yield Operation.named("REPLACE COLUMNS")
                        .with(
                                "columns",
                                columns.stream()
                                        .map(column -> json(DeltaTables.field(column)))
                                        .toList());
            }
            default -> throw new IllegalArgumentException("not about columns: " + alteration);
        };
    }

    private void add(NewColumn added) {
        ColumnDefinition column = added.definition();
        if (column.notNull() || column.generatedAs() != null) {
            throw analysis(
                    "DELTA_OPERATION_NOT_ALLOWED",
                    "A new column is null in the rows that are there, so it cannot be NOT NULL or generated.");
        } else if (column.defaultValue() != null) {
            throw analysis(
                    "WRONG_COLUMN_DEFAULTS_FOR_DELTA_ALTER_TABLE_ADD_COLUMN_NOT_SUPPORTED",
                    "A new column is null in the rows that are there. Add it, and then use ALTER COLUMN ... SET DEFAULT.");
        }
        store(edit(added.parent(), fields -> {
            requireFree(fields, column.name());
            place(fields, fields.size(), DeltaTables.field(TableCreation.nullable(column)), added.position());
        }));
    }

    private Json alter(ColumnChange asked) {
        Json result = new Json();
        List<String> path = asked.column();
        Metadata changed = edit(parent(path), fields -> {
            int position = position(fields, path.getLast());
            Field field = fields.remove(position);
            if (asked.type() != null) {
                field = retyped(field, asked.type(), path);
            }
            if (asked.comment() != null) {
                field = Fields.withNote(field, Fields.COMMENT, asked.comment());
            }
            String fallback = asked.defaultValue();
            if (fallback != null && !fallback.isEmpty()) {
                var _ = DefaultValues.check(
                        fallback, DeltaTables.column(field), change.context().catalog());
            }
            field = fallback == null
                    ? field
                    : Fields.withNote(field, Fields.DEFAULT, fallback.isEmpty() ? null : fallback);
            Boolean nullable = asked.nullable();
            if (nullable != null) {
                if (!nullable && field.nullable()) {
                    requireNoNulls(path);
                }
                field = new Field(field.name(), field.type(), nullable, field.metadata());
            }
            result.members()
                    .putAll(json(field).set("name", String.join(".", path)).members());
            place(fields, position, field, asked.position());
        });
        store(changed);
        return result;
    }

    private Field retyped(Field field, DeclaredType type, List<String> path) {
        DeclaredType old = Fields.declaredType(field);
        if (old.sql().equalsIgnoreCase(type.sql())) {
            return field;
        }
        boolean longer = field.type() instanceof StringType
                && field.type().equals(type.type())
                && !old.lengths().isEmpty()
                && type.lengths().stream()
                        .allMatch(length -> !length.padded()
                                && length.characters()
                                        >= old.lengths().getFirst().characters());
        boolean widening = Widening.isPossible(field.type(), type.type());
        if (!longer && !(widening && TableProperty.TYPE_WIDENING.of(change.metadata()))) {
            throw analysis(
                    "DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP",
                    quote(path) + " is " + old.sql() + " in the table's files, and cannot become " + type.sql()
                            + (widening
                                    ? " unless the table property " + TableProperty.TYPE_WIDENING.key() + " is true."
                                    : ". Overwrite the table with the option overwriteSchema."));
        } else if (widening) {
            requireUnused(path);
            if (Fields.has(field, Fields.GENERATION)) {
                throw analysis(
                        "DELTA_GENERATED_COLUMNS_DATA_TYPE_MISMATCH",
                        quote(path) + " is generated, so its type cannot change.");
            }
        }
        return Fields.withType(field, type);
    }

    private void rename(List<String> path, String name) {
        requireMapping("RENAME");
        Metadata renamed = edit(parent(path), fields -> {
            int position = position(fields, path.getLast());
            Field field = fields.remove(position);
            requireFree(fields, name);
            fields.add(position, new Field(name, field.type(), field.nullable(), field.metadata()));
        });
        requireUnused(path);
        store(renamed.withPartitionColumns(renamed.partitionColumns().stream()
                .map(column -> path.size() == 1 && column.equalsIgnoreCase(path.getFirst()) ? name : column)
                .toList()));
    }

    private void drop(List<String> path, boolean ifExists) {
        requireMapping("DROP");
        if (path.size() == 1
                && change.metadata()
                        .partitionFields()
                        .contains(change.metadata().position(path.getFirst()))) {
            throw analysis(
                    "DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN",
                    quote(path) + " is a partition column, which cannot be dropped.");
        }
        store(edit(parent(path), fields -> {
            if (!ifExists || Fields.position(new StructType(fields), path.getLast()) >= 0) {
                fields.remove(position(fields, path.getLast()));
                requireUnused(path);
            }
            if (fields.isEmpty()) {
                throw analysis(
                        "DELTA_DROP_COLUMN_ON_SINGLE_FIELD_SCHEMA",
                        quote(path) + " is the last field there, and cannot be dropped.");
            }
        }));
    }

    /// A column that keeps its name keeps its values.
    private void replace(List<ColumnDefinition> columns) {
        for (String name : change.metadata().schema().names()) {
            if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
                drop(List.of(name), false);
            }
        }
        String previous = null;
        for (ColumnDefinition column : columns) {
            Position position = new Position(previous);
            if (change.metadata().position(column.name()) < 0) {
                add(new NewColumn(List.of(), column, position));
            } else {
                var _ = alter(new ColumnChange(
                        List.of(column.name()),
                        column.type(),
                        column.comment(),
                        column.defaultValue(),
                        !column.notNull(),
                        position));
            }
            previous = column.name();
        }
    }

    private void store(Metadata changed) {
        change.transaction().updateMetadata(changed);
    }

    private Metadata edit(List<String> parent, Consumer<List<Field>> edit) {
        return change.metadata().withSchema((StructType) edit(change.metadata().schema(), parent, edit));
    }

    /// An array counts as a struct of its `element`, and a map as one of its `key` and `value`.
    private static DataType edit(DataType type, List<String> parent, Consumer<List<Field>> edit) {
        List<Field> before = switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType array -> List.of(new Field("element", array.element(), array.containsNull()));
            case MapType map -> map.entry().fields();
            default -> throw analysis("INVALID_FIELD_NAME", "A value of the type " + type.sql() + " has no fields.");
        };
        List<Field> fields = new ArrayList<>(before);
        if (parent.isEmpty()) {
            edit.accept(fields);
        } else {
            int position = position(fields, parent.getFirst());
            fields.set(
                    position,
                    Fields.withType(
                            fields.get(position),
                            edit(fields.get(position).type(), parent.subList(1, parent.size()), edit)));
        }
        if (type instanceof StructType) {
            return new StructType(fields);
        } else if (!new StructType(fields).names().equals(new StructType(before).names())
                || fields.stream().anyMatch(Field::hasMetadata)) {
            throw analysis("DELTA_CANNOT_UPDATE_OTHER_FIELD", "Only the types inside " + type.sql() + " can change.");
        }
        return type instanceof ArrayType
                ? new ArrayType(fields.getFirst().type(), fields.getFirst().nullable())
                : new MapType(
                        fields.getFirst().type(),
                        fields.getLast().type(),
                        fields.getLast().nullable());
    }

    private static void place(List<Field> fields, int usual, Field field, @Nullable Position position) {
        fields.add(
                position == null ? usual : position.after() == null ? 0 : position(fields, position.after()) + 1,
                field);
    }

    private static int position(List<Field> fields, String name) {
        StructType struct = new StructType(fields);
        int position = Fields.position(struct, name);
        if (position < 0) {
            throw analysis(
                    "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                    "There is no column " + quote(name) + " here." + Suggestions.didYouMean(name, struct.names()));
        }
        return position;
    }

    private static List<String> parent(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    private static void requireFree(List<Field> fields, String name) {
        if (Fields.position(new StructType(fields), name) >= 0) {
            throw analysis("FIELD_ALREADY_EXISTS", "There is a column " + quote(name) + " already.");
        }
    }

    private void requireMapping(String verb) {
        if (ColumnMapping.of(change.metadata()) == ColumnMapping.NONE) {
            throw analysis(
                    "DELTA_UNSUPPORTED_" + verb + "_COLUMN",
                    verb + " COLUMN needs column mapping. Set the table property " + TableProperty.COLUMN_MAPPING.key()
                            + " to 'name' first, which raises the table's protocol for good.");
        }
    }

    private void requireNoNulls(List<String> path) {
        LogicalPlan rows = change.scan(change.transaction().readAllFiles(), false);
        Expression value =
                RowExpressions.bind(new Expr.Name(path, null, null), rows.output(), "ALTER COLUMN", change.context());
        if (change.anyMatch(rows, RowExpressions.call(Call.IS_NULL, value))) {
            throw analysis("DELTA_NEW_NOT_NULL_VIOLATION", "The table has rows in which " + quote(path) + " is null.");
        }
    }

    /// Fails if a constraint or a generated column reads the field, which shows when they are bound without it.
    private void requireUnused(List<String> path) {
        Metadata metadata = change.metadata();
        List<Column> columns = RowExpressions.columns(without(metadata.schema(), path));
        new Constraints(metadata, change.context())
                .named()
                .forEach((name, sql) -> requireBinds(sql, columns, "CONSTRAINT", "The constraint " + name, path));
        for (Field field : metadata.schema().fields()) {
            String sql = Fields.note(field, Fields.GENERATION);
            if (sql != null) {
                requireBinds(sql, columns, "GENERATED_COLUMNS", "The generated column " + quote(field.name()), path);
            }
        }
    }

    /// What lies inside an array or a map takes that with it.
    private static StructType without(StructType struct, List<String> path) {
        List<Field> fields = new ArrayList<>(struct.fields());
        int position = position(fields, path.getFirst());
        Field field = fields.remove(position);
        if (path.size() > 1 && field.type() instanceof StructType inner) {
            fields.add(Fields.withType(field, without(inner, path.subList(1, path.size()))));
        }
        return new StructType(fields);
    }

    private void requireBinds(String sql, List<Column> columns, String kind, String user, List<String> path) {
        try {
            var _ = RowExpressions.bind(SqlParser.expression(sql), columns, "a table's definition", change.context());
        } catch (VonkException _) {
            throw analysis(
                    "DELTA_" + kind + "_DEPENDENT_COLUMN_CHANGE",
                    user + " is " + sql + ", so " + quote(path) + " cannot change.");
        }
    }

    private static Json json(Field field) {
        return (Json) Json.parse(TypeJson.print(new StructType(List.of(field))))
                .list("fields")
                .getFirst();
    }
}
