package dev.vonk.engine.delta.rows;

import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.plan.logical.LogicalPlan;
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

    /// The plans have the transaction's columns, and are null where there are no such rows.
    ///
    /// @param replacements the new versions of the updated rows
    /// @param newRows about how many rows the two have
    Done write(@Nullable LogicalPlan replacements, @Nullable LogicalPlan insertions, long newRows) {
        long scanMillis = target.elapsedMillis();
        TableChange change = target.change();
        MarkedRows gone = deleted.plus(updated);
        List<AddFile> touched = gone.files();
        if (!touched.isEmpty()) {
            change.transaction().requireRemovable();
        }
        boolean keepsFiles = usesDeletionVectors();
        List<AddFile> toCopy = keepsFiles ? List.of() : gone.unmarked(touched);
        long copiedRows = toCopy.stream().mapToLong(AddFile::liveRows).sum();

        List<LogicalPlan> parts = new ArrayList<>();
        add(parts, toCopy.isEmpty() ? null : rows(toCopy), null);
        add(parts, replacements, null);
        add(parts, insertions, null);
        List<AddFile> written = parts.isEmpty()
                ? List.of()
                : replacements == null && insertions == null
                        ? change.copy(together(parts, copiedRows), Map.of())
                        : change.write(together(parts, copiedRows + newRows), List.of());

        // Readers of the feed take files that only come or only go for what they are.
        List<ChangeFile> changeFiles = List.of();
        if (target.hasChangeFeed() && (replacements != null || touched.stream().anyMatch(gone::hasUnmarked))) {
            List<LogicalPlan> changes = new ArrayList<>();
            add(changes, deleted.count() == 0 ? null : rows(deleted.marked()), "delete");
            add(changes, updated.count() == 0 ? null : rows(updated.marked()), "update_preimage");
            add(changes, replacements, "update_postimage");
            add(changes, insertions, "insert");
            changeFiles = change.writeChanges(together(changes, gone.count() + newRows));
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

    private static void add(List<LogicalPlan> parts, @Nullable LogicalPlan rows, @Nullable String changeType) {
        if (rows != null) {
            parts.add(changeType == null ? rows : TableChange.labelled(rows, changeType));
        }
    }

    private static LogicalPlan together(List<LogicalPlan> parts, long rows) {
        return rows <= FEW_ROWS ? new LogicalPlan.Coalesce(Target.union(parts), 1) : Target.union(parts);
    }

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
            return written.stream().mapToLong(AddFile::size).sum();
        }

        long removedBytes() {
            return removed().stream().mapToLong(AddFile::size).sum();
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
