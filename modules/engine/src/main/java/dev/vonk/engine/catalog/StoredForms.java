package dev.vonk.engine.catalog;

import dev.vonk.data.Settings;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.engine.catalog.Entry.Analyzed;
import dev.vonk.engine.catalog.Entry.Body;
import dev.vonk.engine.catalog.Entry.FileView;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// The keys under which definitions are stored. docs/catalog.md lists them, and every later release must read them.
final class StoredForms {
    private StoredForms() {}

    static Document write(Database database, Document document) {
        return document.put("comment", database.comment())
                .put("location", database.location())
                .put("owner", database.owner())
                .putMap("property", database.properties());
    }

    static Database database(String name, Document document, Settings settings) {
        return new Database(
                name,
                document.text("comment"),
                document.location("location", Map.of(), settings),
                document.text("owner"),
                document.map("property"));
    }

    static Document write(Entry entry, Document document) {
        document.put("created", entry.created())
                .put("comment", entry.comment())
                .putMap("property", entry.properties())
                .putEach(
                        "column",
                        entry.columns(),
                        (item, column) -> item.put("name", column.name())
                                .put("type", TypeJson.print(column.type().type()))
                                .put("lengths", column.type().lengthsText())
                                .put("comment", column.comment())
                                .put("default", column.defaultValue()));
        if (!entry.statistics().isEmpty()) {
            document.putEach(
                    "statistics",
                    List.copyOf(entry.statistics().entrySet()),
                    (item, each) -> write(each.getValue(), item.put("partition", each.getKey())));
        }
        return switch (entry.body()) {
            case Storage storage -> write(storage, document.put("kind", entry.type()));
            case ViewText view ->
                document.put("kind", entry.type())
                        .put("sql", view.sql())
                        .put("database", view.database())
                        .putMap("setting", view.settings())
                        .put("binding", view.binding())
                        .putList("queryColumn", view.queryColumns());
            case Analyzed _, FileView _ -> throw new IllegalStateException(entry.name() + " is temporary");
        };
    }

    static Entry entry(QualifiedName name, Document document, Settings settings) {
        Body body = switch (document.text("kind")) {
            case "MANAGED" -> storage(document, true, settings);
            case "EXTERNAL" -> storage(document, false, settings);
            case "VIEW" ->
                new ViewText(
                        document.text("sql"),
                        document.text("database"),
                        document.map("setting"),
                        SchemaBinding.valueOf(document.text("binding")),
                        document.list("queryColumn"),
                        Set.of());
            default -> throw new IllegalArgumentException("its kind is unknown");
        };
        List<ColumnDefinition> columns = document.each(
                "column",
                item -> new ColumnDefinition(
                        item.text("name"),
                        DeclaredType.of(TypeJson.parse(item.text("type")), item.text("lengths")),
                        item.find("comment"),
                        item.find("default")));
        return new Entry(
                name,
                columns,
                document.find("comment"),
                document.map("property"),
                Instant.parse(document.text("created")),
                body,
                document.find("statistics") == null
                        ? Map.of()
                        : byKey(document.each("statistics", item -> Map.entry(item.text("partition"), counted(item)))));
    }

    private static Document write(Counted counted, Document document) {
        return document.put("files", counted.files())
                .put("bytes", counted.bytes())
                .put("rows", counted.rows())
                .putEach(
                        "column",
                        List.copyOf(counted.columns().entrySet()),
                        (item, column) -> item.put("name", column.getKey())
                                .put("type", column.getValue().type())
                                .put("min", column.getValue().min())
                                .put("max", column.getValue().max())
                                .put("nulls", column.getValue().nulls())
                                .put("distinct", column.getValue().distinct())
                                .put("averageLength", column.getValue().averageLength())
                                .put("greatestLength", column.getValue().greatestLength()));
    }

    private static Counted counted(Document document) {
        return new Counted(
                document.number("files"),
                document.number("bytes"),
                document.number("rows"),
                byKey(document.each(
                        "column",
                        item -> Map.entry(
                                item.text("name"),
                                new Counted.Column(
                                        item.text("type"),
                                        item.find("min"),
                                        item.find("max"),
                                        item.number("nulls"),
                                        item.number("distinct"),
                                        item.number("averageLength"),
                                        item.number("greatestLength"))))));
    }

    private static <T> Map<String, T> byKey(List<Map.Entry<String, T>> pairs) {
        return pairs.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Document write(Storage storage, Document document) {
        Arrangement arrangement = storage.arrangement();
        return document.put("provider", storage.provider())
                .put("location", storage.location())
                .putMap("option", storage.options())
                .putList("partitionBy", arrangement.partitionBy())
                .putList("clusterBy", arrangement.clusterBy())
                .putList("bucketBy", arrangement.bucketBy())
                .putList("sortBy", arrangement.sortBy())
                .put("buckets", arrangement.buckets())
                .putEach(
                        "partition",
                        storage.partitions(),
                        (item, partition) ->
                                item.putList("value", partition.values()).put("location", partition.location()))
                .putMap("fill", storage.fills());
    }

    private static Storage storage(Document document, boolean managed, Settings settings) {
        Map<String, String> options = document.map("option");
        return new Storage(
                document.text("provider"),
                document.location("location", options, settings),
                managed,
                options,
                new Arrangement(
                        document.list("partitionBy"),
                        document.list("clusterBy"),
                        document.list("bucketBy"),
                        document.list("sortBy"),
                        Integer.parseInt(document.text("buckets"))),
                document.each(
                        "partition",
                        item -> new Partition(
                                item.list("value"),
                                item.find("location") == null ? null : item.location("location", options, settings))),
                document.map("fill"));
    }
}
