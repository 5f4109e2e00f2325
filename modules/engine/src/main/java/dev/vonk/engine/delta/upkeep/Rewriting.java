package dev.vonk.engine.delta.upkeep;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Moves the live rows of some files to new ones. The rows stream through, or spill where they are sorted, so memory
/// does not limit the size of a table.
final class Rewriting {
    /// The tag of a file that OPTIMIZE ... VORDER wrote.
    static final String V_ORDER = "VORDER";

    private static final int BINS_PER_QUERY = 32;
    private static final long BYTES_PER_QUERY = 256L << 20;
    private static final int SAMPLED_ROWS = 4096;
    private static final int MOST_AXES = 63;

    final TableChange change;
    final List<AddFile> removed = new ArrayList<>();
    final List<AddFile> added = new ArrayList<>();
    final long began = System.currentTimeMillis();
    int groups;
    private final boolean vOrder;

    Rewriting(TableChange change, boolean vOrder) {
        this.change = change;
        this.vOrder = vOrder;
    }

    /// Makes one file of each bin. Several bins share a query, each in a task of its own.
    void join(List<List<AddFile>> bins) {
        long budget = BYTES_PER_QUERY * change.context().settings().get(Setting.PARALLELISM);
        List<LogicalPlan> inputs = new ArrayList<>();
        List<AddFile> files = new ArrayList<>();
        for (int i = 0; i < bins.size(); i++) {
            inputs.add(new LogicalPlan.Coalesce(change.scan(bins.get(i), false), 1));
            files.addAll(bins.get(i));
            if (i == bins.size() - 1 || inputs.size() == BINS_PER_QUERY || FileTotals.bytes(files) >= budget) {
                write(
                        files,
                        inputs.size() == 1
                                ? inputs.getFirst()
                                : new LogicalPlan.Union(
                                        List.copyOf(inputs),
                                        RowExpressions.columns(change.metadata().schema())),
                        Map.of());
                inputs.clear();
                files.clear();
            }
        }
        groups += bins.size();
    }

    /// Sorts the rows of one partition's files along a curve through `columns`, and cuts them into files of about
    /// `fileBytes`.
    ///
    /// @param cube the tags of clustered files, or none
    void order(
            List<AddFile> files,
            List<List<String>> columns,
            boolean hilbert,
            long fileBytes,
            Map<String, String> cube) {
        LogicalPlan.Scan scan = change.scan(files, false);
        List<Expression> values = columns.stream()
                .limit(MOST_AXES)
                .map(path -> RowExpressions.bind(
                        new Expr.Name(path, null, null), scan.output(), "the order of a table", change.context()))
                .toList();
        Expression position = values.size() == 1 ? values.getFirst() : curve(scan, values, hilbert);
        Column key = Column.fresh("position", position);
        LogicalPlan keyed = new LogicalPlan.Project(
                scan,
                Stream.concat(
                                scan.output().stream().map(Assignment::identity),
                                Stream.of(new Assignment(key, position)))
                        .toList());
        LogicalPlan cut = new LogicalPlan.Repartition(
                keyed,
                Math.clamp(FileTotals.bytes(files) / fileBytes, 1, Integer.MAX_VALUE),
                List.of(key),
                new LogicalPlan.Placement.Range(List.of(new Ordering(0, true, true))));
        write(
                files,
                LogicalPlan.Project.of(
                        new LogicalPlan.Sort(cut, List.of(new SortKey(key, true, true)), false), scan.output()),
                cube);
        groups++;
    }

    /// Leaves no trace in the history if there was nothing to do.
    void commit(Operation operation) {
        if (removed.isEmpty()) {
            return;
        }
        long[] sizes = added.stream().mapToLong(AddFile::size).sorted().toArray();
        Operation measured = operation
                .withMetric("numRemovedFiles", removed.size())
                .withMetric("numRemovedBytes", FileTotals.bytes(removed))
                .withMetric("numAddedFiles", added.size())
                .withMetric("numAddedBytes", FileTotals.bytes(added))
                .withMetric("numDeletionVectorsRemoved", purged().size());
        List<String> quartiles = List.of("min", "p25", "p50", "p75", "max");
        for (int i = 0; i < quartiles.size() && sizes.length > 0; i++) {
            measured = measured.withMetric(
                    quartiles.get(i) + "FileSize", sizes[Math.min(sizes.length - 1, i * sizes.length / 4)]);
        }
        change.transaction().markRead(removed);
        var _ = change.commit(
                measured,
                Stream.<Action>concat(removed.stream().map(file -> file.remove(false)), added.stream())
                        .toList());
    }

    List<DeletionVector> purged() {
        return removed.stream()
                .flatMap(file -> Stream.ofNullable(file.deletionVector()))
                .toList();
    }

    private Expression curve(LogicalPlan.Scan scan, List<Expression> values, boolean hilbert) {
        Expression chosen = RowExpressions.call(
                "<",
                RowExpressions.call("rand", new Expression.Literal(SimpleType.LONG, 0L)),
                new Expression.Literal(
                        SimpleType.DOUBLE,
                        (double) SAMPLED_ROWS / Math.max(1, scan.table().estimatedRows())));
        List<List<@Nullable Object>> sample = change.collect(new LogicalPlan.Project(
                new LogicalPlan.Filter(scan, chosen),
                values.stream()
                        .map(value -> new Assignment(Column.fresh("value", value), value))
                        .toList()));
        List<Expression> arguments = new ArrayList<>(List.of(new Expression.Literal(SimpleType.BOOLEAN, hilbert)));
        for (int i = 0; i < values.size(); i++) {
            List<@Nullable Object> column = new ArrayList<>();
            for (List<@Nullable Object> row : sample) {
                column.add(row.get(i));
            }
            arguments.add(new Expression.Literal(new ArrayType(values.get(i).type(), true), column));
            arguments.add(values.get(i));
        }
        return RowExpressions.call("curve_position", arguments.toArray(Expression[]::new));
    }

    private void write(List<AddFile> files, LogicalPlan rows, Map<String, String> cube) {
        Map<String, String> options = new HashMap<>(Map.of("optimizeWrite", "false"));
        Map<String, String> tags = new HashMap<>(cube);
        if (vOrder) {
            options.put("parquet.vorder.enabled", "true");
            tags.put(V_ORDER, "true");
        }
        List<AddFile> written = change.copy(rows, options);
        long expected = FileTotals.liveRows(files);
        long found = FileTotals.liveRows(written);
        if (expected != found && files.stream().allMatch(file -> file.liveRows() >= 0)) {
            throw VonkException.execution(
                    "DELTA_NUM_RECORDS_MISMATCH",
                    "The log counts " + expected + " rows in files of "
                            + change.transaction().log().table() + " that hold " + found + ". Nothing was changed.",
                    null);
        }
        removed.addAll(files);
        written.forEach(file -> added.add(new AddFile(
                file.path(),
                file.partitionValues(),
                file.size(),
                file.modificationTime(),
                false,
                file.statistics(),
                null,
                Map.copyOf(tags),
                cube.isEmpty() ? null : "liquid")));
    }
}
