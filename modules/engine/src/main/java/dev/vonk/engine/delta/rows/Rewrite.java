package dev.vonk.engine.delta.rows;

import dev.vonk.data.Setting;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Takes marked rows out of their files and writes new ones. The other rows of those files stay where they are behind
/// a deletion vector, or go straight from a scan to the writer.
///
/// @param command as Delta's settings name it
record Rewrite(Target target, String command, MarkedRows deleted, MarkedRows updated) {
    /// Up to here one task writes all, so that small changes do not multiply a table's files.
    private static final long FEW_ROWS = 200_000;

    private static final long FILE_BYTES = 256 << 20;
    private static final int GUESSED_ROW_BYTES = 64;

    /// The plans have the transaction's columns, and are null where the command makes no such rows.
    ///
    /// @param replacements the new versions of the updated rows
    /// @param insertedRows at most how many `insertions` has
    Done write(@Nullable LogicalPlan replacements, @Nullable LogicalPlan insertions, long insertedRows) {
        long scanMillis = target.elapsedMillis();
        TableChange change = target.change();
        MarkedRows gone = deleted.plus(updated);
        List<AddFile> touched = gone.files();
        if (!touched.isEmpty()) {
            change.transaction().requireRemovable();
        }
        boolean keepsFiles = usesDeletionVectors();
        List<AddFile> toCopy = keepsFiles ? List.of() : gone.unmarked(touched);
        long copiedRows = FileTotals.liveRows(toCopy);

        List<Part> parts = new ArrayList<>();
        add(parts, rows(toCopy), copiedRows, null);
        add(parts, replacements, updated.count(), null);
        add(parts, insertions, insertedRows, null);
        List<AddFile> written = parts.isEmpty()
                ? List.of()
                : updated.count() + insertedRows == 0
                        ? change.copy(together(parts), Map.of())
                        : change.write(together(parts), List.of());

        // Readers of the feed take files that only come or only go for what they are.
        List<ChangeFile> changeFiles = List.of();
        if (target.hasChangeFeed() && (updated.count() > 0 || touched.stream().anyMatch(gone::hasUnmarked))) {
            List<Part> changes = new ArrayList<>();
            add(changes, rows(deleted.marked()), deleted.count(), "delete");
            add(changes, rows(updated.marked()), updated.count(), "update_preimage");
            add(changes, replacements, updated.count(), "update_postimage");
            add(changes, insertions, insertedRows, "insert");
            changeFiles = change.writeChanges(together(changes));
        }
        return new Done(
                target,
                touched,
                keepsFiles ? change.deleteInPlace(gone) : List.of(),
                written,
                changeFiles,
                copiedRows,
                scanMillis);
    }

    private boolean usesDeletionVectors() {
        TableChange change = target.change();
        return TableProperty.DELETION_VECTORS.of(change.metadata())
                && Feature.DELETION_VECTORS.isIn(change.transaction().protocol())
                && change.options().flag(true, "spark.databricks.delta." + command + ".deletionVectors.persistent");
    }

    private LogicalPlan rows(List<AddFile> files) {
        return target.change().scan(files, false);
    }

    private static void add(List<Part> parts, @Nullable LogicalPlan plan, long rows, @Nullable String changeType) {
        if (plan != null && rows > 0) {
            parts.add(new Part(changeType == null ? plan : TableChange.labelled(plan, changeType), rows));
        }
    }

    /// Each task writes a file, and a scan left to itself would have a task for each row group.
    private LogicalPlan together(List<Part> parts) {
        if (parts.stream().mapToLong(Part::rows).sum() <= FEW_ROWS) {
            return new LogicalPlan.Coalesce(
                    Target.union(parts.stream().map(Part::plan).toList()), 1);
        }
        Table before = DeltaScan.of(
                target.change().transaction().snapshot(),
                target.change().context().settings());
        double rowBytes = before.estimatedRows() < FEW_ROWS
                ? GUESSED_ROW_BYTES
                : (double) before.sizeInBytes() / before.estimatedRows();
        int threads = target.change().context().settings().get(Setting.PARALLELISM);
        List<LogicalPlan> plans = new ArrayList<>();
        for (Part part : parts) {
            long busy = Math.min(threads, Math.ceilDiv(part.rows, FEW_ROWS));
            plans.add(new LogicalPlan.Coalesce(
                    part.plan, (int) Math.max((double) busy, Math.ceil(rowBytes * (double) part.rows / FILE_BYTES))));
        }
        return Target.union(plans);
    }

    private record Part(LogicalPlan plan, long rows) {}

    /// Files that are on disk, and wait for their commit.
    ///
    /// @param touched the files that lose rows
    /// @param kept those of them that stay, with new deletion vectors
    record Done(
            Target target,
            List<AddFile> touched,
            List<AddFile> kept,
            List<AddFile> written,
            List<ChangeFile> changeFiles,
            long copiedRows,
            long scanMillis) {
        /// The files that leave the table.
        List<AddFile> removed() {
            Set<String> staying = new HashSet<>(kept.stream().map(AddFile::path).toList());
            return touched.stream()
                    .filter(file -> !staying.contains(file.path()))
                    .toList();
        }

        long writtenBytes() {
            return FileTotals.bytes(written);
        }

        long removedBytes() {
            return FileTotals.bytes(removed());
        }

        /// Adds the metrics that all three commands have, though MERGE has the `infix` "Target" in their
        /// names.
        Operation measure(Operation operation, String infix) {
            long vectorsBefore = touched.stream()
                    .filter(file -> file.deletionVector() != null)
                    .count();
            long vectorsGone = removed().stream()
                    .filter(file -> file.deletionVector() != null)
                    .count();
            long millis = target.elapsedMillis();
            return operation
                    .withMetric("num" + infix + "DeletionVectorsAdded", kept.size())
                    .withMetric("num" + infix + "DeletionVectorsRemoved", vectorsBefore)
                    .withMetric("num" + infix + "DeletionVectorsUpdated", vectorsBefore - vectorsGone)
                    .withMetric("executionTimeMs", millis)
                    .withMetric("scanTimeMs", scanMillis)
                    .withMetric("rewriteTimeMs", millis - scanMillis);
        }

        void commit(Operation operation) {
            List<Action> actions = new ArrayList<>();
            touched.forEach(file -> actions.add(file.remove(true)));
            Stream.of(kept, written, changeFiles).forEach(actions::addAll);
            target.change().commitIfChanged(operation, actions);
        }
    }
}
