package dev.vonk.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.JsonValues;
import dev.vonk.delta.schema.Fields;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads a checkpoint of any kind: one Parquet file, several, or a V2 one in Parquet or JSON with its sidecars.
final class CheckpointReader {
    private static final int BATCH_SIZE = 2048;
    private static final ParquetFormat PARQUET =
            new ParquetFormat(Map.of(), Settings.DEFAULTS.with(Setting.CACHE.key(), "false"));
    private static final StructType PLAIN = CheckpointSchema.with(List.of(), true);

    private CheckpointReader() {}

    static void read(Location log, List<String> names, Consumer<Action> actions) {
        List<Location> sidecars = new ArrayList<>();
        for (String name : names) {
            read(log.child(name), action -> {
                if (action instanceof Action.Sidecar(String path)) {
                    sidecars.add(FilePaths.resolve(log.child("_sidecars"), path));
                } else {
                    actions.accept(action);
                }
            });
        }
        sidecars.forEach(sidecar -> read(sidecar, actions));
    }

    private static void read(Location file, Consumer<Action> actions) {
        try {
            if (file.name().endsWith(".json")) {
                DeltaLog.readJson(file).forEach(actions);
                return;
            }
            DataFile data = DataFile.at(file);
            StructType schema = withoutAbsent(schema(data), data);
            for (Split split : PARQUET.splits(data, schema, Pruner.NONE)) {
                read(split, schema, actions);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw DeltaLog.damaged(file, e);
        }
    }

    private static void read(Split split, StructType schema, Consumer<Action> actions) {
        Scratch scratch = new Scratch();
        try (SplitReader reader = split.open(Pruner.NONE, BATCH_SIZE)) {
            for (int count; (count = reader.next()) > 0; ) {
                for (int field = 0; field < schema.fields().size(); field++) {
                    long mark = scratch.mark();
                    Field kind = schema.fields().get(field);
                    Vector column = reader.column(field, Selection.all(count), scratch);
                    if (kind.name().equals("add")
                            && kind.type() instanceof StructType add
                            && column instanceof StructVector members
                            && Fields.position(add, "stats_parsed") < 0) {
                        readFiles(add, members, actions, scratch);
                        scratch.release(mark);
                        continue;
                    }
                    for (int row = 0; row < count; row++) {
                        if (!column.isNull(row)
                                && json(kind.type(), column, row) instanceof Json body
                                && !body.members().isEmpty()
                                && ActionJson.read(kind.name(), body) instanceof Action action) {
                            actions.accept(action);
                        }
                    }
                    scratch.release(mark);
                }
            }
        }
    }

    /// Nearly all rows are files, so these are not turned into JSON first.
    private static void readFiles(StructType add, StructVector files, Consumer<Action> actions, Scratch scratch) {
        Function<String, FlatVector> member =
                name -> files.fields().get(Fields.position(add, name)).flatten(scratch);
        BytesVector paths = (BytesVector) member.apply("path");
        BytesVector statistics = (BytesVector) member.apply("stats");
        BytesVector providers = (BytesVector) member.apply("clusteringProvider");
        LongVector sizes = (LongVector) member.apply("size");
        LongVector times = (LongVector) member.apply("modificationTime");
        ListVector partitions = (ListVector) member.apply("partitionValues");
        ListVector tags = (ListVector) member.apply("tags");
        FlatVector vectors = member.apply("deletionVector");
        DataType vectorType = add.types().get(Fields.position(add, "deletionVector"));
        for (int row = 0; row < files.size(); row++) {
            if (!files.isNull(row) && !(paths.isNull(row) && sizes.isNull(row))) {
                String path = text(paths, row);
                if (path == null || sizes.isNull(row)) {
                    throw new IllegalArgumentException("a file has no path or no size");
                }
                actions.accept(new AddFile(
                        path,
                        texts(partitions, row),
                        sizes.values()[row],
                        times.isNull(row) ? 0 : times.values()[row],
                        false,
                        new FileStatistics(text(statistics, row)),
                        ActionJson.deletionVector(json(vectorType, vectors, row)),
                        texts(tags, row),
                        text(providers, row)));
            }
        }
    }

    private static @Nullable String text(BytesVector texts, int row) {
        return texts.isNull(row) ? null : new String(texts.data(), texts.starts()[row], texts.lengths()[row], UTF_8);
    }

    /// A null value becomes the empty text.
    private static Map<String, String> texts(ListVector maps, int row) {
        if (maps.isNull(row) || maps.lengths()[row] == 0) {
            return Map.of();
        }
        Map<String, String> texts = new HashMap<>();
        for (Object entry : (List<?>) requireNonNull(Values.get(CheckpointSchema.MAP, maps, row))) {
            texts.put(String.valueOf(((List<?>) entry).getFirst()), Objects.toString(((List<?>) entry).getLast(), ""));
        }
        return Map.copyOf(texts);
    }

    /// Leaves out the kinds of action that the footer shows to be absent. Every action has its kind's first
    /// member. The table's files are not left to the word of a footer.
    private static StructType withoutAbsent(StructType schema, DataFile file) {
        StructType firstMembers = new StructType(schema.fields().stream()
                .map(kind -> Fields.withType(
                        kind, new StructType(((StructType) kind.type()).fields().subList(0, 1))))
                .toList());
        Set<String> absent = new HashSet<>();
        PARQUET.exactStatistics(file, firstMembers).forEach((path, known) -> {
            if (known.allNull()
                    && !path.getFirst().equals("add")
                    && !path.getFirst().equals("sidecar")) {
                absent.add(path.getFirst());
            }
        });
        return new StructType(schema.fields().stream()
                .filter(kind -> !absent.contains(kind.name()))
                .toList());
    }

    /// Statistics are read in their own types only from a checkpoint that does not have them as JSON.
    private static StructType schema(DataFile file) {
        try {
            StructType found = PARQUET.schema(file);
            int position = Fields.position(found, "add");
            if (position >= 0
                    && found.types().get(position) instanceof StructType add
                    && Fields.position(add, "stats") < 0) {
                return CheckpointSchema.with(
                        add.fields().stream()
                                .filter(member -> member.name().equals("stats_parsed"))
                                .toList(),
                        true);
            }
        } catch (VonkException _) {
            // Statistics of a type that we cannot read are done without. Real damage shows when the rows are read.
        }
        return PLAIN;
    }

    private static @Nullable Object json(DataType type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        } else if (vector instanceof StructVector members && type instanceof StructType struct) {
            Json object = new Json();
            for (int i = 0; i < struct.fields().size(); i++) {
                Field field = struct.fields().get(i);
                Object member = json(field.type(), members.fields().get(i), row);
                if (member != null) {
                    object.members().put(field.name(), member);
                }
            }
            return object;
        } else if (vector instanceof BytesVector text && type instanceof StringType) {
            return text(text, row);
        }
        return json(type, Values.get(type, vector, row));
    }

    private static @Nullable Object json(DataType type, @Nullable Object value) {
        if (!(value instanceof List<?> items)) {
            return value == null ? null : JsonValues.write(type, value);
        } else if (type instanceof ArrayType array) {
            return items.stream().map(item -> json(array.element(), item)).toList();
        }
        Json object = new Json();
        for (int i = 0; i < items.size(); i++) {
            if (type instanceof StructType struct) {
                object.set(
                        struct.fields().get(i).name(),
                        json(struct.fields().get(i).type(), items.get(i)));
            } else if (items.get(i) instanceof List<?> entry) {
                object.members().put(String.valueOf(entry.get(0)), json(((MapType) type).value(), entry.get(1)));
            }
        }
        return object;
    }
}
