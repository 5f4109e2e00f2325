package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.schema.Widening;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.DeltaWrite;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.engine.delta.TableRows;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// INSERT INTO and INSERT OVERWRITE, for a Delta table.
record DeltaInsertion(CommandContext context) {
    void insert(Insert insert, DeltaLog log) {
        if (insert.unlessPresent()) {
            throw analysis(
                    "DELTA_OPERATION_NOT_ALLOWED",
                    "INSERT OVERWRITE ... IF NOT EXISTS makes no sense for a Delta table. Use MERGE, or the options txnAppId and txnVersion.");
        }
        try (TableChange change = TableChange.of(log, insert.options(), context)) {
            if (change.isRepeat()) {
                return;
            }
            DeltaWrite write = new DeltaWrite(change);
            Map<Field, Expr> statics = statics(insert.partition(), change.metadata());
            Expr replaced = insert.replaceWhere();
            if (replaced == null && insert.overwrite() && !write.isDynamic()) {
                replaced = statics.entrySet().stream()
                        .map(value -> isInPartition(value.getKey(), value.getValue()))
                        .reduce((left, right) -> Expr.Call.of("and", left, right))
                        .orElse(null);
            }
            DeltaWrite.Prepared prepared =
                    write.prepare(rows(insert, statics, write), insert.overwrite(), List.of(), replaced);
            var _ = change.commit(prepared.operation(), prepared.actions());
        }
    }

    static Expr isInPartition(Field column, Expr value) {
        return Expr.Call.of(
                Call.EQUAL_NULL_SAFE, new Expr.Name(List.of(column.name()), null, null), partitionValue(column, value));
    }

    /// By way of a string, so that '1' suits an INT and 1 a STRING.
    private static Expr partitionValue(Field column, Expr value) {
        Expr text = Expr.Call.of(
                "nullif",
                new Expr.Cast(value, StringType.STRING, false, null),
                new Expr.Literal(StringType.STRING, Bytes.of("")));
        return new Expr.Cast(text, column.type(), false, null);
    }

    private static Map<Field, Expr> statics(List<PartitionValue> clause, Metadata metadata) {
        Map<Field, Expr> statics = new LinkedHashMap<>();
        for (PartitionValue item : clause) {
            int position = metadata.position(item.column());
            if (!metadata.partitionFields().contains(position)) {
                throw analysis(
                        "NON_PARTITION_COLUMN",
                        quote(item.column()) + " is not among the table's partition columns, "
                                + metadata.partitionColumns() + ".");
            } else if (item.value() != null) {
                statics.put(metadata.schema().fields().get(position), item.value());
            }
        }
        return statics;
    }

    /// The query's rows under the names and types of the columns that they go to.
    private LogicalPlan rows(Insert insert, Map<Field, Expr> statics, DeltaWrite write) {
        Metadata metadata = write.change().metadata();
        List<Field> open = metadata.schema().fields().stream()
                .filter(field -> !statics.containsKey(field))
                .toList();
        boolean byPosition = !insert.byName() && insert.columns().isEmpty();
        Entries.requireDistinct(insert.columns(), context.catalog());
        List<ColumnDefinition> all = DeltaTables.columns(metadata);
        List<Field> targets = insert.columns().isEmpty()
                ? open
                : insert.columns().stream()
                        .map(name -> metadata.schema()
                                .fields()
                                .get(Entries.position(
                                        all, name, context.catalog(), "UNRESOLVED_COLUMN.WITH_SUGGESTION")))
                        .toList();
        LogicalPlan query =
                new DefaultKeyword(targets.stream().map(DeltaTables::column).toList()).analyze(insert.query(), context);
        List<Column> given = query.output();
        if (!insert.columns().isEmpty()) {
            InsertColumns.requireCount(targets.size(), query);
        } else if (byPosition && given.size() < targets.size()) {
            throw analysis(
                    "DELTA_INSERT_COLUMN_ARITY_MISMATCH",
                    "The insert has " + targets.size() + " columns to fill, and its query gives " + given.size()
                            + ". Name them: INSERT INTO t (a, b).");
        }

        TableRows table = new TableRows(metadata, context);
        List<Assignment> columns = new ArrayList<>();
        for (Column column : given) {
            int named = metadata.position(column.name());
            Field target = insert.byName()
                    ? (named < 0 ? null : metadata.schema().fields().get(named))
                    : columns.size() < targets.size() ? targets.get(columns.size()) : null;
            if (target != null && statics.containsKey(target)) {
                throw analysis(
                        "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
                        "The PARTITION clause gives " + quote(target.name()) + " its value already.");
            }
            Expression value = target == null || evolves(column, target, byPosition, write)
                    ? column
                    : table.fit(
                            column,
                            target,
                            byPosition
                                    ? StoreAssignment.Purpose.WRITE_BY_POSITION
                                    : StoreAssignment.Purpose.MERGE_BY_NAME);
            columns.add(new Assignment(Column.fresh(target == null ? column.name() : target.name(), value), value));
        }
        statics.forEach((field, value) -> {
            Expression constant =
                    DefaultValues.resolve(partitionValue(field, value), context.catalog(), context.settings());
            columns.add(new Assignment(Column.fresh(field.name(), constant), constant));
        });
        LogicalPlan rows = new LogicalPlan.Project(query, columns);
        for (Field field : open) {
            if (!field.nullable()
                    && Fields.position(rows.schema(), field.name()) < 0
                    && !Fields.has(field, Fields.GENERATION)
                    && !Fields.has(field, Fields.DEFAULT)) {
                throw analysis(
                        "DELTA_INSERT_COLUMN_MISMATCH",
                        "The insert gives no value for " + quote(field.name()) + ", which is NOT NULL.");
            }
        }
        return rows;
    }

    /// Whether the value's type is left for the table's schema to take in, and is not cast.
    private static boolean evolves(Column value, Field target, boolean byPosition, DeltaWrite write) {
        if (!write.mergesSchema() || (byPosition && Types.isNested(target.type()))) {
            return false;
        }
        return target.type() == SimpleType.NULL
                || Types.isNested(target.type())
                || (TableProperty.TYPE_WIDENING.of(write.change().metadata())
                        && Widening.isPossible(target.type(), value.type()));
    }
}
