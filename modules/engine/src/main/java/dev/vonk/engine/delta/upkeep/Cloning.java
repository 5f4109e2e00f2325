package dev.vonk.engine.delta.upkeep;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.CommitTimes;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeletedRows;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.DeltaWrite;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Upkeep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// CLONE: a table that starts as a version of another, with a history of its own.
public record Cloning(Upkeep.Clone asked, Snapshot source) {
    public static Cloning of(Upkeep.Clone asked, SessionCatalog catalog) {
        Entry table = catalog.require(asked.source());
        if (!DeltaTables.isDelta(table)) {
            throw VonkException.unsupported("CLONE of anything but a Delta table");
        }
        DeltaLog log = DeltaTables.log(table);
        return new Cloning(
                asked,
                switch (asked.moment()) {
                    case null -> log.snapshot();
                    case Upkeep.Moment.Version(long number) -> log.snapshotAt(number);
                    case Upkeep.Moment.Time(Expr time) ->
                        log.snapshotAt(new CommitTimes(log).versionAt(DeltaTables.instant(time, catalog)));
                });
    }

    public DeltaWrite.Prepared prepare(TableChange change) {
        Transaction transaction = change.transaction();
        Protocols.requireWritable(source.protocol(), source.metadata(), source.table());
        if (source.table().isWithin(transaction.log().table())) {
            throw analysis(
                    "DELTA_UNSUPPORTED_CLONE_REPLACE_SAME_TABLE",
                    "The folder of a clone cannot hold its source, " + source.table() + ".");
        }
        transaction.upgradeProtocol(
                source.protocol().minReaderVersion(), source.protocol().minWriterVersion());
        Protocols.titles(source.protocol())
                .forEach(title -> Feature.named(title).ifPresent(transaction::addFeature));
        transaction.replaceMetadata(metadata(change));
        transaction.clusterBy(Clustering.names(source));
        List<AddFile> files = asked.shallow()
                ? source.files().stream().map(this::shared).toList()
                : change.copy(
                        LogicalPlan.Scan.of(
                                DeltaScan.of(source, change.context().settings())),
                        Map.of());
        List<AddFile> removed = new Restore(change).except(transaction.readAllFiles(), files);
        List<AddFile> added = new Restore(change).except(files, transaction.readAllFiles());
        return new DeltaWrite.Prepared(
                Operation.named("CLONE")
                        .with("source", "delta.`" + source.table().qualified() + "`")
                        .with("sourceVersion", source.version())
                        .withMetric("sourceTableSize", FileTotals.bytes(source.files()))
                        .withMetric("sourceNumOfFiles", source.live().size())
                        .withMetric("numRemovedFiles", removed.size())
                        .withMetric("numCopiedFiles", asked.shallow() ? 0 : added.size())
                        .withMetric("removedFilesSize", FileTotals.bytes(removed))
                        .withMetric("copiedFilesSize", asked.shallow() ? 0 : FileTotals.bytes(added)),
                Stream.<Action>concat(removed.stream().map(file -> file.remove(true)), added.stream())
                        .toList());
    }

    private Metadata metadata(TableChange change) {
        Metadata from = source.metadata();
        Map<String, String> properties = new HashMap<>(from.properties());
        properties.putAll(
                TableProperty.validate(asked.properties(), change.context().settings()));
        Metadata copied = new Restore(change)
                .metadata(change.metadata()
                        .withSchema(from.schema())
                        .withPartitionColumns(from.partitionColumns())
                        .withDescription(from.description())
                        .withProperties(properties));
        if (ColumnMapping.of(copied) != ColumnMapping.of(from)) {
            throw analysis(
                    "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE", "A clone maps its columns as its source does.");
        }
        // The shared files may hold dropped columns, whose ids no new column may get.
        long lastId = Math.max(TableProperty.MAX_COLUMN_ID.of(from), TableProperty.MAX_COLUMN_ID.of(copied));
        return lastId == 0 ? copied : copied.withProperty(TableProperty.MAX_COLUMN_ID.key(), String.valueOf(lastId));
    }

    private AddFile shared(AddFile file) {
        DeletionVector vector = file.deletionVector();
        if (vector != null && DeletedRows.file(source.table(), vector) instanceof Location location) {
            vector = new DeletionVector(
                    "p", location.uri(), vector.offset(), vector.sizeInBytes(), vector.cardinality());
        }
        return new AddFile(
                source.resolve(file.path()).uri(),
                file.partitionValues(),
                file.size(),
                file.modificationTime(),
                true,
                file.statistics(),
                vector,
                file.tags(),
                file.clusteringProvider());
    }
}
