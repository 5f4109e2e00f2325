package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The leaves whose rows are part of the query: `VALUES` and `createDataFrame`.
final class LocalRows {
    private LocalRows() {}

    /// Cuts the rows into partitions where Spark does.
    static Resolved local(Relation.Local local, Context context) {
        long rows = local.batches().stream().mapToLong(Batch::size).sum();
        int count = (int) Math.min(rows, context.query().settings().get(Setting.PARALLELISM));
        List<Batch> partitions = new ArrayList<>();
        int batch = 0;
        int taken = 0;
        for (int i = 0; i < count; i++) {
            int size = Math.toIntExact((i + 1) * rows / count - i * rows / count);
            BatchBuilder partition = new BatchBuilder(local.schema().types(), size);
            while (partition.size() < size) {
                Batch source = local.batches().get(batch);
                int run = Math.min(size - partition.size(), source.size() - taken);
                partition.append(source, IntStream.range(taken, taken + run).toArray(), 0, run);
                taken += run;
                if (taken == source.size()) {
                    batch++;
                    taken = 0;
                }
            }
            partitions.add(partition.build());
        }
        return Resolved.scan(new MemoryTable(local.schema(), List.copyOf(partitions), true));
    }

    static Resolved inline(Relation.InlineTable table, Context context) {
        try {
            List<List<Expression>> rows = resolveRows(table, context);
            StructType schema = widen(rows, context.mode());
            if (rows.stream().flatMap(List::stream).anyMatch(QueryTime::isReadBy)) {
                return Resolved.leaf(unfolded(rows, schema));
            }
            BatchBuilder batch = new BatchBuilder(schema.types(), rows.size());
            for (List<Expression> row : rows) {
                List<@Nullable Object> values = new ArrayList<>(row.size());
                row.forEach(value -> values.add(fold(value)));
                batch.appendRow(values);
            }
            return local(new Relation.Local(schema, List.of(batch.build())), context);
        } catch (VonkException e) {
            throw e.at(table.origin());
        }
    }

    private static @Nullable Object fold(Expression value) {
        try {
            return Constants.fold(value);
        } catch (VonkException e) {
            throw new VonkException(
                    VonkException.Kind.ANALYSIS,
                    "INVALID_INLINE_TABLE.FAILED_SQL_EXPRESSION_EVALUATION",
                    "A value in VALUES cannot be computed. " + e.reason(),
                    e);
        }
    }

    private static List<List<Expression>> resolveRows(Relation.InlineTable table, Context context) {
        ExpressionResolver resolver = ExpressionResolver.ofConstants(context, Clause.VALUES);
        int width = table.rows().getFirst().size();
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Expr> row : table.rows()) {
            if (row.size() != width) {
                throw VonkException.analysis(
                        "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
                        "Row " + (rows.size() + 1) + " of VALUES has " + row.size() + " values, and the first has "
                                + width + ".");
            }
            List<Expression> values = new ArrayList<>(width);
            for (Expr expr : row) {
                values.add(resolver.resolve(expr));
                if (Expressions.hasSubquery(values.getLast())) {
                    throw VonkException.analysis(
                                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.SCALAR_SUBQUERY_IN_VALUES",
                                    "VALUES takes no subquery. Write the row as a SELECT.")
                            .at(Syntax.origin(expr));
                } else if (!Constants.isSameForAllRows(values.getLast())) {
                    throw VonkException.analysis(
                                    "INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE",
                                    "VALUES takes only constants.")
                            .at(Syntax.origin(expr));
                }
            }
            rows.add(values);
        }
        return rows;
    }

    /// Casts each value in `rows` to the type of its column.
    private static StructType widen(List<List<Expression>> rows, Mode mode) {
        List<Field> fields = new ArrayList<>();
        while (fields.size() < rows.getFirst().size()) {
            int position = fields.size();
            List<DataType> types = rows.stream()
                    .map(row -> row.get(position).type())
                    .distinct()
                    .toList();
            DataType type = Coercion.inlineType(types, mode)
                    .orElseThrow(() -> VonkException.analysis(
                            "INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE",
                            "Column " + (position + 1) + " of VALUES mixes "
                                    + types.stream().map(DataType::sql).collect(joining(" and "))
                                    + ", and no type holds them all."));
            rows.forEach(row -> row.set(position, Functions.cast(row.get(position), type, mode)));
            fields.add(new Field(
                    "col" + (position + 1),
                    type,
                    rows.stream().anyMatch(row -> row.get(position).nullable())));
        }
        return new StructType(fields);
    }

    /// Rows that depend on the time are computed when the query runs.
    private static LogicalPlan unfolded(List<List<Expression>> rows, StructType schema) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (List<Expression> row : rows) {
            inputs.add(new Project(
                    Scan.of(MemoryTable.ONE_ROW),
                    row.stream()
                            .map(value -> new Assignment(Column.fresh("value", value), value))
                            .toList()));
        }
        return new Union(
                List.copyOf(inputs),
                schema.fields().stream()
                        .map(field -> Column.fresh(field.name(), field.type(), field.nullable()))
                        .toList());
    }
}
