package dev.vonk.delta.action;

import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Actions as commits spell them. A checkpoint's rows have the same shape.
public final class ActionJson {
    private ActionJson() {}

    /// Passes over the kinds of action that it does not know, as the protocol asks.
    public static void read(Json line, Consumer<Action> actions) {
        line.members().forEach((kind, body) -> {
            Action action = body instanceof Json object ? read(kind, object) : null;
            if (action != null) {
                actions.accept(action);
            }
        });
    }

    public static @Nullable Action read(String kind, Json json) {
        return switch (kind) {
            case "add" ->
                new AddFile(
                        json.text("path"),
                        partitionValues(json),
                        json.number("size"),
                        json.number("modificationTime", 0),
                        json.flag("dataChange"),
                        new FileStatistics(
                                json.get("stats") == null && json.get("stats_parsed") instanceof Json parsed
                                        ? parsed.toString()
                                        : json.optionalText("stats")),
                        deletionVector(json.get("deletionVector")),
                        json.object("tags").asTexts(),
                        json.optionalText("clusteringProvider"));
            case "remove" ->
                new RemoveFile(
                        json.text("path"),
                        json.number("deletionTimestamp", 0),
                        json.flag("dataChange"),
                        json.get("partitionValues") == null ? null : partitionValues(json),
                        json.number("size", -1),
                        deletionVector(json.get("deletionVector")));
            case "cdc" -> new ChangeFile(json.text("path"), partitionValues(json), json.number("size"));
            case "metaData" ->
                new Metadata(
                        json.text("id"),
                        json.optionalText("name"),
                        json.optionalText("description"),
                        schema(json.optionalText("schemaString")),
                        json.texts("partitionColumns"),
                        json.object("configuration").asTexts(),
                        json.optionalNumber("createdTime"));
            case "protocol" ->
                new Protocol(
                        (int) json.number("minReaderVersion"),
                        (int) json.number("minWriterVersion"),
                        new TreeSet<>(json.texts("readerFeatures")),
                        new TreeSet<>(json.texts("writerFeatures")));
            case "txn" ->
                new Action.AppVersion(json.text("appId"), json.number("version"), json.optionalNumber("lastUpdated"));
            case "domainMetadata" ->
                new Action.Domain(json.text("domain"), json.text("configuration"), json.flag("removed"));
            case "sidecar" -> new Action.Sidecar(json.text("path"));
            case "commitInfo" -> new CommitInfo(json);
            default -> null;
        };
    }

    /// An object with one member, which is named after the kind of action.
    public static Json write(Action action) {
        Json body = new Json();
        return switch (action) {
            case AddFile add ->
                new Json()
                        .set(
                                "add",
                                body.set("path", add.path())
                                        .set("partitionValues", withNulls(add.partitionValues()))
                                        .set("size", add.size())
                                        .set("modificationTime", add.modificationTime())
                                        .set("dataChange", add.dataChange())
                                        .set("stats", add.statistics().json())
                                        .set("tags", add.tags().isEmpty() ? null : add.tags())
                                        .set("deletionVector", write(add.deletionVector()))
                                        .set("clusteringProvider", add.clusteringProvider()));
            case RemoveFile remove ->
                new Json()
                        .set(
                                "remove",
                                body.set("path", remove.path())
                                        .set("deletionTimestamp", remove.deletionTimestamp())
                                        .set("dataChange", remove.dataChange())
                                        .set(
                                                "extendedFileMetadata",
                                                remove.partitionValues() != null && remove.size() >= 0)
                                        .set(
                                                "partitionValues",
                                                remove.partitionValues() == null
                                                        ? null
                                                        : withNulls(remove.partitionValues()))
                                        .set("size", remove.size() < 0 ? null : remove.size())
                                        .set("deletionVector", write(remove.deletionVector())));
            case ChangeFile change ->
                new Json()
                        .set(
                                "cdc",
                                body.set("path", change.path())
                                        .set("partitionValues", withNulls(change.partitionValues()))
                                        .set("size", change.size())
                                        .set("dataChange", false));
            case Metadata metadata ->
                new Json()
                        .set(
                                "metaData",
                                body.set("id", metadata.id())
                                        .set("name", metadata.name())
                                        .set("description", metadata.description())
                                        .set(
                                                "format",
                                                new Json()
                                                        .set("provider", "parquet")
                                                        .set("options", Map.of()))
                                        .set("schemaString", TypeJson.print(metadata.schema()))
                                        .set("partitionColumns", metadata.partitionColumns())
                                        .set("configuration", metadata.properties())
                                        .set("createdTime", metadata.createdTime()));
            case Protocol(int reader, int writer, Set<String> readerFeatures, Set<String> writerFeatures) ->
                new Json()
                        .set(
                                "protocol",
                                body.set("minReaderVersion", (long) reader)
                                        .set("minWriterVersion", (long) writer)
                                        .set(
                                                "readerFeatures",
                                                reader < Protocol.READER_WITH_FEATURES
                                                        ? null
                                                        : List.copyOf(readerFeatures))
                                        .set(
                                                "writerFeatures",
                                                writer < Protocol.WRITER_WITH_FEATURES
                                                        ? null
                                                        : List.copyOf(writerFeatures)));
            case Action.AppVersion app ->
                new Json()
                        .set(
                                "txn",
                                body.set("appId", app.appId())
                                        .set("version", app.version())
                                        .set("lastUpdated", app.lastUpdated()));
            case Action.Domain domain ->
                new Json()
                        .set(
                                "domainMetadata",
                                body.set("domain", domain.name())
                                        .set("configuration", domain.configuration())
                                        .set("removed", domain.removed()));
            case CommitInfo(Json json) -> new Json().set("commitInfo", json);
            case Action.Sidecar _ -> throw new IllegalArgumentException("sidecars are only read");
        };
    }

    private static StructType schema(@Nullable String json) {
        if (json == null) {
            return new StructType(List.of());
        } else if (TypeJson.parse(json) instanceof StructType schema) {
            return schema;
        }
        throw new IllegalArgumentException("the schema is not a struct");
    }

    /// A null becomes the empty text, which means the same, so that the column's name is kept.
    private static Map<String, String> partitionValues(Json file) {
        Json values = file.object("partitionValues");
        values.members().replaceAll((_, value) -> value == null ? "" : value);
        return Map.copyOf(values.asTexts());
    }

    private static Json withNulls(Map<String, String> partitionValues) {
        Json values = new Json();
        partitionValues.forEach((column, text) -> values.members().put(column, text.isEmpty() ? null : text));
        return values;
    }

    public static @Nullable DeletionVector deletionVector(@Nullable Object member) {
        return member instanceof Json json
                ? new DeletionVector(
                        json.text("storageType"),
                        json.text("pathOrInlineDv"),
                        (int) json.number("offset", -1),
                        (int) json.number("sizeInBytes"),
                        json.number("cardinality"))
                : null;
    }

    public static @Nullable Json write(@Nullable DeletionVector vector) {
        return vector == null
                ? null
                : new Json()
                        .set("storageType", vector.storageType())
                        .set("pathOrInlineDv", vector.pathOrInline())
                        .set("offset", vector.offset() < 0 ? null : (long) vector.offset())
                        .set("sizeInBytes", (long) vector.sizeInBytes())
                        .set("cardinality", vector.cardinality());
    }
}
