package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.DeleteFolder;
import dev.vonk.engine.catalog.Metastore.MoveFolder;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.Alteration.AddPartitions;
import dev.vonk.syntax.Alteration.DropPartitions;
import dev.vonk.syntax.Alteration.LocatedPartition;
import dev.vonk.syntax.Alteration.RecoverPartitions;
import dev.vonk.syntax.Alteration.RenamePartition;
import dev.vonk.syntax.Alteration.SetPartitionLocation;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The changes that ADD, DROP, RENAME and RECOVER PARTITION come to.
record PartitionCommands(SessionCatalog catalog, Entry table) {
    List<Change> changes(Alteration.OfPartitions alteration) {
        PartitionSpec.requirePartitioned(table, "NOT_A_PARTITIONED_TABLE");
        return switch (alteration) {
            case AddPartitions add -> add(add);
            case DropPartitions drop -> drop(drop);
            case RenamePartition rename -> rename(spec(rename.from()).partition(), spec(rename.to()));
            case SetPartitionLocation set -> {
                Partition old = spec(set.partition()).partition();
                yield List.of(replace(old, located(old.values(), set.location())));
            }
            case RecoverPartitions(boolean add, boolean drop) ->
                List.of(new SaveEntry(table.withBody(recovered(table.storage(), add, drop))));
        };
    }

    static Storage recovered(Storage storage, boolean add, boolean drop) {
        Map<List<String>, Partition> partitions = new LinkedHashMap<>();
        storage.partitions().stream()
                .filter(partition -> !drop || TableFolders.status(storage.folder(partition)) != null)
                .forEach(partition -> partitions.put(partition.values(), partition));
        if (add && !storage.partitionBy().isEmpty()) {
            for (TableFolders.Folder folder : TableFolders.discover(storage.location(), storage.partitionBy())) {
                partitions.putIfAbsent(folder.values(), at(storage, folder.values(), folder.path()));
            }
        }
        return storage.withPartitions(List.copyOf(partitions.values()));
    }

    /// A folder that the user chose for a partition is never deleted.
    static List<Change> removal(Entry table, Set<Partition> removed, boolean deletesFiles) {
        Storage storage = table.storage();
        List<Partition> kept = storage.partitions().stream()
                .filter(partition -> !removed.contains(partition))
                .toList();
        List<Change> changes = new ArrayList<>(List.of(new SaveEntry(table.withBody(storage.withPartitions(kept)))));
        removed.stream()
                .filter(partition -> deletesFiles && partition.location() == null)
                .forEach(partition -> changes.add(new DeleteFolder(storage.folder(partition))));
        return changes;
    }

    private List<Change> add(AddPartitions add) {
        List<Partition> partitions = new ArrayList<>(table.storage().partitions());
        for (LocatedPartition each : add.partitions()) {
            PartitionSpec spec = spec(each.partition());
            List<String> values = spec.whole();
            if (partitions.stream().noneMatch(spec::matches)) {
                partitions.add(
                        each.location() == null ? new Partition(values, null) : located(values, each.location()));
            } else if (!add.ifNotExists()) {
                throw exists(spec);
            }
        }
        return List.of(new SaveEntry(table.withBody(table.storage().withPartitions(partitions))));
    }

    private List<Change> drop(DropPartitions drop) {
        Set<Partition> dropped = new HashSet<>();
        for (List<PartitionValue> clause : drop.partitions()) {
            PartitionSpec spec = spec(clause);
            if (spec.matching().isEmpty() && !drop.ifExists()) {
                throw spec.notFound();
            }
            dropped.addAll(spec.matching());
        }
        return removal(table, dropped, table.storage().managed());
    }

    private List<Change> rename(Partition old, PartitionSpec renamed) {
        Storage storage = table.storage();
        List<String> values = renamed.whole();
        if (!renamed.matching().isEmpty()) {
            throw exists(renamed);
        } else if (!storage.managed() || old.location() != null) {
            return List.of(replace(old, at(storage, values, storage.folder(old))));
        }
        Location folder = storage.defaultFolder(values);
        Entries.requireVacant(folder);
        return List.of(new MoveFolder(storage.folder(old), folder), replace(old, new Partition(values, null)));
    }

    private Change replace(Partition old, Partition changed) {
        Storage storage = table.storage();
        return new SaveEntry(table.withBody(storage.withPartitions(storage.partitions().stream()
                .map(each -> each.equals(old) ? changed : each)
                .toList())));
    }

    private Partition located(List<String> values, String location) {
        return at(
                table.storage(),
                values,
                Entries.location(location, table.storage().location(), catalog));
    }

    private static Partition at(Storage storage, List<String> values, Location folder) {
        return new Partition(values, folder.equals(storage.defaultFolder(values)) ? null : folder);
    }

    private PartitionSpec spec(List<PartitionValue> clause) {
        return PartitionSpec.of(clause, table, catalog);
    }

    private VonkException exists(PartitionSpec spec) {
        return analysis("PARTITIONS_ALREADY_EXIST", table.name().quoted() + " has a partition " + spec + " already.");
    }
}
