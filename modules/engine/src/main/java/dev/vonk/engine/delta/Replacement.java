package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.write.Operation;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.syntax.Expr;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// An overwrite of the rows that meet a condition: `replaceWhere`, and INSERT OVERWRITE of named partitions.
///
/// @param now what `current_timestamp` gives in the condition, which several queries must agree on
record Replacement(TableChange change, Expr condition, Instant now) {
    DeltaWrite.Prepared prepare(LogicalPlan rows, Operation operation) {
        List<Column> columns = RowExpressions.columns(change.metadata().schema());
        Expression test = bind(columns);
        List<AddFile> candidates = change.read(test, columns);
        boolean checked = change.options().flag(true, "spark.databricks.delta.replaceWhere.constraintCheck.enabled");
        List<AddFile> added = change.write(
                rows,
                !checked
                        ? List.of()
                        : List.of(Constraints.check(
                                test,
                                "DELTA_REPLACE_WHERE_MISMATCH",
                                "The new rows must meet the condition of the overwrite",
                                columns)));
        List<Column> partitionColumns =
                change.metadata().partitionFields().stream().map(columns::get).toList();
        if (partitionColumns.containsAll(Expressions.columns(test))) {
            return DeltaWrite.prepared(operation, added, change.inPartitions(candidates, test, partitionColumns));
        }

        List<AddFile> touched = withMatches(candidates);
        LogicalPlan old = change.scan(touched, false);
        List<AddFile> copied = touched.isEmpty()
                ? List.of()
                : change.copy(new Filter(old, RowExpressions.notTrue(bind(old.output()))), Map.of());
        DeltaWrite.Prepared prepared = DeltaWrite.prepared(
                operation, Stream.concat(added.stream(), copied.stream()).toList(), touched);
        List<Action> actions = new ArrayList<>(prepared.actions());
        // Without change files, the feed would tell of the copied rows too.
        if (!copied.isEmpty() && TableProperty.CHANGE_DATA_FEED.of(change.metadata())) {
            actions.addAll(change.writeChanges(TableChange.labelled(new Filter(old, bind(old.output())), "delete")));
            actions.addAll(change.writeChanges(TableChange.labelled(change.scan(added, false), "insert")));
        }
        long copiedRows = FileTotals.liveRows(copied);
        Operation measured = prepared.operation().withMetric("numCopiedRows", copiedRows);
        if (touched.stream().allMatch(file -> file.liveRows() >= 0)) {
            measured = measured.withMetric("numDeletedRows", FileTotals.liveRows(touched) - copiedRows);
        }
        return new DeltaWrite.Prepared(measured, actions);
    }

    private Expression bind(List<Column> columns) {
        Expression test =
                RowExpressions.bind(condition, columns, "the condition of an overwrite", change.context(), now);
        if (test.type() != SimpleType.BOOLEAN) {
            throw analysis(
                    "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
                    "The condition of the overwrite is " + test.type().sql() + ", and must be BOOLEAN.");
        } else if (Expressions.isVolatile(test)) {
            throw analysis(
                    "DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED",
                    "The condition of an overwrite must be deterministic.");
        }
        return test;
    }

    private List<AddFile> withMatches(List<AddFile> files) {
        LogicalPlan rows = change.scan(files, true);
        int count = change.metadata().schema().fields().size();
        LogicalPlan matches = new Filter(rows, bind(rows.output().subList(0, count)));
        return change
                .collect(
                        new LogicalPlan.Aggregate(matches, List.of(rows.output().get(count)), List.of()))
                .stream()
                .map(row -> (Long) requireNonNull(row.getFirst()))
                .sorted()
                .map(position -> files.get(position.intValue()))
                .toList();
    }
}
