package dev.vonk.engine.command;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.JsonText;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// DESCRIBE EXTENDED ... AS JSON.
final class JsonDescription {
    private JsonDescription() {}

    static String of(Entry entry, @Nullable Facts partition, SessionCatalog catalog) {
        QualifiedName name = entry.name();
        Facts description = object().add("table_name", name.name());
        if (!name.isTemporary()) {
            description
                    .add("catalog_name", QualifiedName.CATALOG)
                    .add("namespace", List.of(name.database()))
                    .add("schema_name", name.database());
        }
        description.add(
                "columns",
                entry.columns().stream()
                        .map(column -> field(column.name(), column.type().type(), true)
                                .add("comment", column.comment())
                                .add("default", column.defaultValue()))
                        .toList());
        Facts facts = Facts.of(entry, catalog).add("Partition Columns", Entries.names(entry.partitionColumns()));
        facts.byLabel().keySet().removeAll(Set.of("Catalog", "Database", "Table"));
        if (partition != null) {
            partition.byLabel().forEach(facts::add);
        }
        if (entry.body() instanceof Storage storage) {
            facts.add("Clustering Columns", storage.arrangement().clusterBy());
        }
        facts.byLabel()
                .forEach((label, value) ->
                        description.add(label.toLowerCase(Locale.ROOT).replace(' ', '_'), value));
        return print(description);
    }

    private static Facts field(String name, DataType type, boolean nullable) {
        return object().add("name", name).add("type", type(type)).add("nullable", nullable);
    }

    private static Facts type(DataType type) {
        return switch (type) {
            case ArrayType array ->
                named("array").add("element_type", type(array.element())).add("element_nullable", array.containsNull());
            case MapType map ->
                named("map")
                        .add("key_type", type(map.key()))
                        .add("value_type", type(map.value()))
                        .add("value_nullable", map.valueContainsNull());
            case StructType struct ->
                named("struct")
                        .add(
                                "fields",
                                struct.fields().stream()
                                        .map(each -> field(each.name(), each.type(), each.nullable())
                                                .add("comment", each.comment()))
                                        .toList());
            case DecimalType decimal ->
                named("decimal").add("precision", decimal.precision()).add("scale", decimal.scale());
            case StringType string ->
                named("string").add("collation", string.collation().name());
            case IntervalType interval ->
                named("interval")
                        .add("start_unit", interval.start().name().toLowerCase(Locale.ROOT))
                        .add("end_unit", interval.end().name().toLowerCase(Locale.ROOT));
            default -> named(type == SimpleType.TIMESTAMP ? "timestamp_ltz" : type.simpleName());
        };
    }

    private static Facts named(String type) {
        return object().add("name", type);
    }

    private static Facts object() {
        return new Facts(new LinkedHashMap<>());
    }

    private static String print(Object value) {
        return switch (value) {
            case Facts object -> print(object.byLabel());
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(each -> print(each.getKey()) + ":" + print(each.getValue()))
                        .collect(joining(",", "{", "}"));
            case List<?> list -> list.stream().map(JsonDescription::print).collect(joining(",", "[", "]"));
            case Instant time -> print(time.truncatedTo(ChronoUnit.SECONDS).toString());
            case Counted counted ->
                print(object().add("size_in_bytes", counted.bytes())
                        .add("num_rows", counted.rows() < 0 ? null : counted.rows()));
            case String text -> JsonText.quote(text);
            default -> value.toString();
        };
    }
}
