package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.FileView;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.JdbcTables;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.Destination;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.FileWrite;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.file.WriteMode;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// INSERT INTO and INSERT OVERWRITE.
record Insertion(CommandContext context) {
    /// The rows that would be written, for EXPLAIN. Where more than the catalog decides their form, the query's
    /// own.
    LogicalPlan rows(Insert insert) {
        var _ = context.analyze(new Relation.Named(insert.table(), null));
        return context.catalog()
                .find(insert.table())
                .filter(table -> table.isTable() && !DeltaTables.isDelta(table))
                .map(table -> new InsertColumns(context, table)
                        .of(insert, statics(PartitionSpec.of(insert.partition(), table, context.catalog()))))
                .orElseGet(() -> context.analyze(insert.query()));
    }

    private static Map<Integer, Expression> statics(PartitionSpec spec) {
        Map<Integer, Expression> statics = new HashMap<>();
        spec.values()
                .forEach((position, value) ->
                        statics.put(spec.table().dataColumns().size() + position, value.constant()));
        return statics;
    }

    void insert(Insert insert) {
        Entry table = context.catalog().entry(insert.table());
        if (insert.replaceWhere() != null) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION", "Only a Delta table can be overwritten by a condition.");
        }
        Map<String, String> database = JdbcTables.optionsOf(table);
        if (database != null) {
            new JdbcCommands(context).insert(insert, table, database);
            return;
        }
        if (table.body() instanceof FileView(Relation.Read files)
                && files.paths().size() == 1
                && insert.partition().isEmpty()) {
            intoFiles(insert, table, files);
            return;
        }
        PartitionSpec spec = PartitionSpec.of(insert.partition(), Entries.expect(table, Kind.TABLE), context.catalog());
        Map<Integer, Expression> statics = statics(spec);
        LogicalPlan rows = new InsertColumns(context, table).of(insert, statics);
        if (insert.unlessPresent()
                && table.storage().partitions().stream()
                        .map(Partition::values)
                        .toList()
                        .contains(spec.whole())) {
            return;
        }
        write(table, rows, spec, insert.overwrite(), insert.options());
    }

    /// The write goes to the deepest folder that the PARTITION clause names, so that an overwrite replaces that
    /// folder in one commit.
    ///
    /// @param rows with all the table's columns
    void write(Entry table, LogicalPlan rows, PartitionSpec spec, boolean overwrite, Map<String, String> extraOptions) {
        Storage storage = table.storage();
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(storage.options());
        options.putAll(extraOptions);
        List<String> leading = spec.leading();
        boolean onlyWritten =
                !spec.isWhole() && FileWrite.overwritesDynamically(new FileOptions(options, context.settings()));
        if (leading.size() < spec.values().size()) {
            throw analysis(
                    "INVALID_PARTITION_OPERATION.PARTITION_SPEC_IS_INCOMPLETE",
                    "The columns that PARTITION gives a value must be the first of " + storage.partitionBy() + ".");
        }
        List<Column> columns = new ArrayList<>(rows.output());
        columns.subList(table.dataColumns().size(), table.dataColumns().size() + leading.size())
                .clear();
        LogicalPlan written = Project.of(rows, columns);
        List<String> below = storage.partitionBy()
                .subList(leading.size(), storage.partitionBy().size());
        Location folder = folder(storage, leading);
        TableWrite write = Formats.write(
                storage.provider(),
                new Destination(
                        folder.toString(),
                        WriteMode.of(overwrite),
                        below,
                        storage.arrangement().buckets() > 0),
                written.schema(),
                options,
                context.settings());
        context.write(
                write,
                Buckets.arrange(written, table, context.settings()),
                () -> Entries.change(table, context.catalog(), current -> {
                    if (!folder(current.storage(), leading).equals(folder)) {
                        throw Entries.changedMeanwhile(table.name());
                    } else if (storage.partitionBy().isEmpty()) {
                        write.commit();
                    } else {
                        Set<List<String>> filled = new LinkedHashSet<>(below.isEmpty() ? List.of(leading) : List.of());
                        write.partitions()
                                .forEach(values -> filled.add(Stream.concat(leading.stream(), values.stream())
                                        .toList()));
                        commit(
                                write,
                                current,
                                filled,
                                !below.isEmpty(),
                                partition -> overwrite && !onlyWritten && spec.matches(partition));
                    }
                }));
    }

    private static Location folder(Storage storage, List<String> leading) {
        return storage.partitions().stream()
                .filter(partition -> partition.values().equals(leading))
                .map(storage::folder)
                .findFirst()
                .orElseGet(() -> storage.defaultFolder(leading));
    }

    /// New partitions are stored before their files appear, and old ones removed after theirs have gone. A kill in
    /// between leaves at worst a partition with no rows.
    private void commit(
            TableWrite write,
            Entry table,
            Set<List<String>> filled,
            boolean inDefaultFolders,
            Predicate<Partition> replaced) {
        Metastore metastore = context.catalog().metastore();
        Storage storage = table.storage();
        Set<List<String>> added = new LinkedHashSet<>(filled);
        for (Partition known : storage.partitions()) {
            if (added.remove(known.values()) && inDefaultFolders && known.location() != null) {
                throw VonkException.unsupported(
                        "inserting into a partition that has its own LOCATION without naming it in PARTITION");
            }
        }
        List<Partition> partitions = new ArrayList<>(storage.partitions());
        added.forEach(values -> partitions.add(new Partition(values, null)));
        Entry extended = table.withBody(storage.withPartitions(partitions));
        if (!added.isEmpty()) {
            metastore.commit(new SaveEntry(extended));
        }
        write.commit();
        Set<Partition> stale = partitions.stream()
                .filter(replaced)
                .filter(partition -> !filled.contains(partition.values()))
                .collect(Collectors.toSet());
        if (!stale.isEmpty()) {
            metastore.commit(PartitionCommands.removal(extended, stale, false));
        }
    }

    private void intoFiles(Insert insert, Entry view, Relation.Read files) {
        LogicalPlan rows = new InsertColumns(context, view).of(insert, Map.of());
        String path = files.paths().getFirst();
        List<String> partitionBy =
                TableFolders.partitionColumns(path, new FileOptions(files.options(), context.settings()));
        TableWrite write = Formats.write(
                requireNonNull(files.format()),
                path,
                rows.schema(),
                partitionBy,
                insert.overwrite(),
                files.options(),
                context.settings());
        context.write(write, rows, write::commit);
    }
}
