package dev.vonk.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.JsonValues;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Fields;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.write.ParquetEncoding;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes a snapshot as one Parquet file under the classic name, which a table with V2 checkpoints allows too.
public final class CheckpointWriter {
    private static final int BATCH_SIZE = 2048;

    private CheckpointWriter() {}

    public static void write(DeltaLog log, Snapshot snapshot) throws IOException {
        Metadata metadata = snapshot.metadata();
        boolean v2 = Feature.V2_CHECKPOINT.isIn(snapshot.protocol());
        ParsedColumns parsed = TableProperty.STATISTICS_AS_STRUCT.of(metadata) ? ParsedColumns.of(metadata) : null;
        StructType schema = CheckpointSchema.with(parsed == null ? List.of() : parsed.fields(), v2);
        // Statistics must be there in one form, since a file with a deletion vector needs its count of rows.
        if (parsed != null && !TableProperty.STATISTICS_AS_JSON.of(metadata)) {
            schema = Fields.map(
                    schema,
                    field -> field.name().equals("add")
                                    && field.type() instanceof StructType add
                                    && add.names().contains("stats_parsed")
                            ? Fields.withType(
                                    field,
                                    new StructType(add.fields().stream()
                                            .filter(member -> !member.name().equals("stats"))
                                            .toList()))
                            : field);
        }
        List<Action> actions = actions(snapshot);
        Stream<Json> rows = actions.stream().map(action -> {
            Json row = ActionJson.write(action);
            if (parsed != null && action instanceof AddFile add) {
                parsed.addTo(row.object("add"), add);
            }
            return row;
        });
        if (v2) {
            rows = Stream.concat(
                    Stream.of(new Json().set("checkpointMetadata", new Json().set("version", snapshot.version()))),
                    rows);
        }
        byte[] content = encode(rows, schema);
        if (log.folder()
                .child(LogListing.name(snapshot.version(), ".checkpoint.parquet"))
                .putIfAbsent(content)) {
            Json last = new Json()
                    .set("version", snapshot.version())
                    .set("size", actions.size() + (v2 ? 1 : 0))
                    .set("sizeInBytes", content.length)
                    .set("numOfAddFiles", snapshot.live().size());
            log.folder().child(HintedCheckpoint.HINT).put((last + "\n").getBytes(UTF_8));
        }
    }

    private static List<Action> actions(Snapshot snapshot) {
        long now = System.currentTimeMillis();
        long oldestApp = now
                - TableProperty.APP_VERSION_RETENTION.of(snapshot.metadata()).toMillis();
        long oldestTombstone =
                now - TableProperty.FILE_RETENTION.of(snapshot.metadata()).toMillis();
        List<Action> actions = new ArrayList<>(List.of(snapshot.protocol(), snapshot.metadata()));
        snapshot.appVersions().values().stream()
                .filter(app -> requireNonNullElse(app.lastUpdated(), now) > oldestApp)
                .forEach(actions::add);
        actions.addAll(snapshot.domains().values());
        actions.addAll(snapshot.live().values());
        snapshot.tombstones().stream()
                .filter(remove -> remove.deletionTimestamp() > oldestTombstone)
                .forEach(actions::add);
        return actions;
    }

    private static byte[] encode(Stream<Json> rows, StructType schema) throws IOException {
        Path folder = Files.createTempDirectory("vonk-checkpoint");
        try {
            Path file = folder.resolve("checkpoint.parquet");
            FileEncoding.Encoder encoder = ParquetEncoding.of(new FileOptions(Map.of(), Settings.DEFAULTS))
                    .open(file, schema);
            for (java.util.Iterator<Json> next = rows.iterator(); next.hasNext(); ) {
                BatchBuilder batch = new BatchBuilder(schema.types(), 64);
                while (next.hasNext() && batch.size() < BATCH_SIZE) {
                    Json row = next.next();
                    row.object("add").members().replace("dataChange", false);
                    row.object("remove").members().replace("dataChange", false);
                    batch.appendRow(members(schema, row));
                }
                encoder.write(batch.build(), new Scratch());
            }
            encoder.finish();
            return Files.readAllBytes(file);
        } finally {
            Location.of(folder).delete();
        }
    }

    private static List<@Nullable Object> members(StructType struct, Json json) {
        List<@Nullable Object> members = new ArrayList<>();
        struct.fields().forEach(field -> members.add(value(field.type(), json.get(field.name()))));
        return members;
    }

    private static @Nullable Object value(DataType type, @Nullable Object json) {
        return switch (json) {
            case Json object when type instanceof StructType struct -> members(struct, object);
            case Json object
            when type instanceof MapType map ->
                object.members().entrySet().stream()
                        .map(entry -> Arrays.asList(Bytes.of(entry.getKey()), value(map.value(), entry.getValue())))
                        .toList();
            case List<?> items
            when type instanceof ArrayType array ->
                items.stream().map(item -> value(array.element(), item)).toList();
            case ParsedColumns.Typed typed -> typed.value();
            case Boolean truth when type == SimpleType.BOOLEAN -> truth;
            case null, default ->
                switch (JsonValues.read(type, json)) {
                    case BigDecimal number
                    when type instanceof DecimalType(int precision, int scale) -> {
                        BigDecimal scaled = number.setScale(scale, RoundingMode.HALF_UP);
                        yield scaled.precision() <= precision ? scaled : null;
                    }
                    case Object other -> other;
                    case null -> null;
                };
        };
    }
}
