package dev.vonk.engine.command;

import static dev.vonk.data.type.Names.quote;
import static java.util.stream.Collectors.joining;

import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What DESCRIBE EXTENDED and SHOW TABLE EXTENDED tell, under Spark's labels and in its order. A value is a text, a
/// number, an `Instant`, a [Counted], a list of columns' names or a map of texts.
record Facts(Map<String, Object> byLabel) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

    static Facts of(Entry entry, SessionCatalog catalog) {
        Facts facts = new Facts(new LinkedHashMap<>());
        QualifiedName name = entry.name();
        if (DeltaTables.isDelta(entry)) {
            return facts.add("Name", name.toString())
                    .add("Type", entry.type())
                    .add("Comment", entry.comment())
                    .add("Location", entry.storage().location().qualified())
                    .add("Provider", DeltaTables.FORMAT)
                    .add("Statistics", StatisticsText.current(entry, null, catalog))
                    .add(
                            "Table Properties",
                            Secrets.hideInProperties(entry.properties()).entrySet().stream()
                                    .map(Object::toString)
                                    .collect(joining(",", "[", "]")));
        }
        facts.add("Catalog", name.isTemporary() ? null : QualifiedName.CATALOG)
                .add("Database", name.database().isEmpty() ? null : name.database())
                .add("Table", name.name())
                .add("Created Time", entry.created())
                .add("Last Access", "UNKNOWN")
                .add("Created By", "Vonk")
                .add("Type", entry.isTable() ? entry.type() : "VIEW");
        if (entry.body() instanceof Storage storage) {
            Arrangement arrangement = storage.arrangement();
            facts.add("Provider", storage.provider())
                    .add("Num Buckets", arrangement.buckets() == 0 ? null : arrangement.buckets())
                    .add("Bucket Columns", arrangement.bucketBy())
                    .add("Sort Columns", arrangement.sortBy());
        }
        facts.add("Comment", entry.comment())
                .add("Collation", entry.properties().get(CatalogCommand.COLLATION));
        if (entry.body() instanceof ViewText view) {
            facts.add("View Text", view.sql())
                    .add("View Original Text", view.sql())
                    .add("View Schema Mode", view.binding().name().replace('_', ' '))
                    .add("View Catalog and Namespace", QualifiedName.CATALOG + "." + view.database())
                    .add("View Query Output Columns", view.queryColumns());
        }
        facts.add("Table Properties", Secrets.hideInProperties(entry.properties()));
        if (entry.body() instanceof Storage storage) {
            facts.add("Statistics", StatisticsText.current(entry, null, catalog))
                    .addStorage(storage, storage.location())
                    .add("Partition Provider", storage.partitionBy().isEmpty() ? null : "Catalog");
        }
        return facts;
    }

    static Facts of(PartitionSpec spec, SessionCatalog catalog) {
        Storage storage = spec.table().storage();
        Partition partition = spec.partition();
        Map<String, String> values = new LinkedHashMap<>();
        storage.partitionBy()
                .forEach(column -> values.put(column, partition.values().get(values.size())));
        return new Facts(new LinkedHashMap<>())
                .add("Partition Values", values)
                .addStorage(storage, storage.folder(partition))
                .add("Partition Statistics", StatisticsText.current(spec.table(), partition, catalog));
    }

    static Facts of(Storage storage) {
        return new Facts(new LinkedHashMap<>()).addStorage(storage, storage.location());
    }

    /// Passes over what is null or empty.
    Facts add(String label, @Nullable Object value) {
        if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
            byLabel.put(label, value);
        }
        return this;
    }

    Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        byLabel.forEach((label, value) -> texts.put(
                label,
                switch (value) {
                    case Instant time -> TIME.format(time.atZone(ZoneId.systemDefault()));
                    case Counted counted -> StatisticsText.summary(counted);
                    case List<?> names ->
                        names.stream().map(name -> quote(name.toString())).collect(joining(", ", "[", "]"));
                    case Map<?, ?> map ->
                        map.entrySet().stream().map(Object::toString).collect(joining(", ", "[", "]"));
                    default -> value.toString();
                }));
        return texts;
    }

    private Facts addStorage(Storage storage, Location location) {
        return add("Location", location.qualified()).add("Storage Properties", Secrets.hide(storage.options()));
    }
}
