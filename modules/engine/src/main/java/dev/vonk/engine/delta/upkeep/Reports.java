package dev.vonk.engine.delta.upkeep;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.CommitTimes;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// DESCRIBE HISTORY and DESCRIBE DETAIL.
final class Reports {
    private static final StructType HISTORY = SqlParser.schema("""
            version LONG, timestamp TIMESTAMP_LTZ, userId STRING, userName STRING, operation STRING,
            operationParameters MAP<STRING, STRING>,
            job STRUCT<jobId STRING, jobName STRING, jobRunId STRING, runId STRING, jobOwnerId STRING, triggerType STRING>,
            notebook STRUCT<notebookId STRING>, clusterId STRING, readVersion LONG, isolationLevel STRING,
            isBlindAppend BOOLEAN, operationMetrics MAP<STRING, STRING>, userMetadata STRING, engineInfo STRING""");
    private static final StructType DETAIL = SqlParser.schema("""
            format STRING, id STRING, name STRING, description STRING, location STRING, createdAt TIMESTAMP_LTZ,
            lastModified TIMESTAMP_LTZ, partitionColumns ARRAY<STRING>, clusteringColumns ARRAY<STRING>, numFiles LONG,
            sizeInBytes LONG, properties MAP<STRING, STRING>, minReaderVersion INT, minWriterVersion INT,
            tableFeatures ARRAY<STRING>""");

    private Reports() {}

    /// The newest first.
    static Relation history(DeltaLog log, int limit) {
        CommitTimes times = new CommitTimes(log);
        try {
            return Answers.table(
                    HISTORY.fields(),
                    Parallel.map(
                            log.table().isLocal(),
                            times.versions().reversed().stream().limit(limit).toList(),
                            version -> {
                                Json info = log.commitInfo(version)
                                        .map(CommitInfo::json)
                                        .orElseGet(Json::new);
                                return members(
                                        HISTORY, info.set("version", version).set("timestamp", times.of(version)));
                            })
                            .stream());
        } catch (IOException e) {
            throw log.failure(e);
        }
    }

    /// Of another table, what the catalog knows.
    static Relation detail(Entry table) {
        if (!table.isTable()) {
            throw analysis(
                    "DELTA_UNSUPPORTED_DESCRIBE_DETAIL_VIEW",
                    table.name().quoted() + " is a view, and DESCRIBE DETAIL is for tables.");
        }
        Entry.Storage storage = table.storage();
        Json facts = new Json()
                .set("format", storage.provider())
                .set(
                        "name",
                        DeltaTables.isPath(table)
                                ? null
                                : QualifiedName.CATALOG + "." + table.name().database() + "."
                                        + table.name().name())
                .set("location", storage.location().qualified());
        if (DeltaTables.isDelta(table)) {
            DeltaLog log = DeltaTables.log(table);
            Snapshot snapshot = log.snapshot();
            Metadata metadata = snapshot.metadata();
            facts.set("id", metadata.id())
                    .set("description", metadata.description())
                    .set("createdAt", metadata.createdTime())
                    .set("lastModified", new CommitTimes(log).of(snapshot.version()))
                    .set("partitionColumns", metadata.partitionColumns())
                    .set("clusteringColumns", Clustering.names(snapshot))
                    .set("numFiles", (long) snapshot.live().size())
                    .set("sizeInBytes", FileTotals.bytes(snapshot.files()))
                    .set("properties", metadata.properties())
                    .set("minReaderVersion", (long) snapshot.protocol().minReaderVersion())
                    .set("minWriterVersion", (long) snapshot.protocol().minWriterVersion())
                    .set("tableFeatures", List.copyOf(Protocols.titles(snapshot.protocol())));
        } else {
            facts.set("description", table.comment())
                    .set("createdAt", table.created().toEpochMilli())
                    .set("partitionColumns", storage.arrangement().partitionBy())
                    .set("properties", table.properties());
        }
        return Answers.table(DETAIL.fields(), Stream.of(members(DETAIL, facts)));
    }

    private static List<@Nullable Object> members(StructType struct, Json json) {
        List<@Nullable Object> values = new ArrayList<>();
        struct.fields().forEach(field -> values.add(value(field.type(), json.get(field.name()))));
        return values;
    }

    /// Any program may write anything about its commit, so a member of another type than usual is shown as null.
    private static @Nullable Object value(DataType type, @Nullable Object json) {
        return json == null
                ? null
                : switch (type) {
                    case StringType _ -> Bytes.of(json instanceof String text ? text : Json.print(json));
                    case StructType struct when json instanceof Json object -> members(struct, object);
                    case MapType _
                    when json instanceof Json object ->
                        object.members().entrySet().stream()
                                .map(entry -> Answers.row(entry.getKey(), value(StringType.STRING, entry.getValue())))
                                .toList();
                    case ArrayType _ when json instanceof List<?> texts -> Answers.row(texts.toArray());
                    case SimpleType.TIMESTAMP -> json instanceof Long millis ? millis * 1000 : null;
                    case SimpleType.BOOLEAN -> json instanceof Boolean ? json : null;
                    default -> type.isIntegral() && json instanceof Long ? json : null;
                };
    }
}
