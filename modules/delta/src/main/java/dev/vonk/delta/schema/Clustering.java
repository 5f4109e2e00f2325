package dev.vonk.delta.schema;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.write.StatisticsText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// The columns of CLUSTER BY. The log keeps their physical names, in a domain of the metadata.
public final class Clustering {
    private static final String DOMAIN = "delta.clustering";
    private static final String COLUMNS = "clusteringColumns";
    private static final int MOST_COLUMNS = 4;

    private Clustering() {}

    /// Each is the path to a column or a member of a struct, as users name it.
    public static List<List<String>> paths(Snapshot snapshot) {
        return stored(snapshot).stream()
                .flatMap(path -> logical(snapshot.metadata(), path).stream())
                .toList();
    }

    /// As [#paths], with dots.
    public static List<String> names(Snapshot snapshot) {
        return paths(snapshot).stream().map(path -> String.join(".", path)).toList();
    }

    /// Checks the columns that a user names.
    public static Action.Domain of(Metadata metadata, Protocol protocol, List<String> names) {
        if (names.size() > MOST_COLUMNS) {
            throw analysis(
                    "DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS",
                    "A table is clustered by at most " + MOST_COLUMNS + " columns, not " + names.size() + ".");
        } else if (!names.isEmpty() && !metadata.partitionColumns().isEmpty()) {
            throw analysis("DELTA_CLUSTER_BY_WITH_PARTITIONED_BY", "A table is clustered or partitioned, not both.");
        }
        List<List<String>> paths = new ArrayList<>();
        for (String name : names) {
            List<Field> fields = resolve(metadata, name)
                    .orElseThrow(() -> analysis(
                            "DELTA_COLUMN_NOT_FOUND_IN_SCHEMA", "The table has no column " + name + " to cluster by."));
            if (paths.contains(physical(metadata, fields))) {
                throw analysis("DELTA_DUPLICATE_COLUMNS_FOUND.CLUSTER_BY", "CLUSTER BY names " + name + " twice.");
            } else if (!FileStatistics.hasBounds(fields.getLast().type())) {
                throw analysis(
                        "DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED",
                        "The log keeps no bounds for " + name + ", which is "
                                + fields.getLast().type().sql() + ", so clustering by it would skip nothing.");
            } else if (!isIndexed(metadata, protocol, fields)) {
                throw analysis(
                        "DELTA_CLUSTERING_COLUMN_MISSING_STATS",
                        "The table collects no statistics for " + name + ". Name it in "
                                + TableProperty.STATISTICS_COLUMNS.key() + ".");
            }
            paths.add(physical(metadata, fields));
        }
        return new Action.Domain(
                DOMAIN, new Json().set(COLUMNS, paths).set("domainName", DOMAIN).toString(), false);
    }

    /// What must be committed beside new metadata so that the table stays clustered by the same columns, if
    /// anything.
    public static Optional<Action.Domain> following(Snapshot before, Metadata metadata, Protocol protocol) {
        if (stored(before).stream()
                .allMatch(path -> metadata.partitionColumns().isEmpty()
                        && logical(metadata, path).isPresent())) {
            return Optional.empty();
        }
        for (String name : names(before)) {
            if (resolve(metadata, name).isEmpty()) {
                throw analysis(
                        "DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN",
                        "The table is clustered by " + name + ". Change that first, with ALTER TABLE ... CLUSTER BY.");
            }
        }
        return Optional.of(of(metadata, protocol, names(before)));
    }

    /// The fields along a path, in any case.
    public static Optional<List<Field>> fields(Metadata metadata, List<String> path) {
        return walk(metadata, path, Field::name);
    }

    /// Whether new files get statistics in the log for the last of these fields.
    public static boolean isIndexed(Metadata metadata, Protocol protocol, List<Field> fields) {
        List<String> path = physical(metadata, fields);
        return StatisticsText.of(metadata, protocol).leaves().stream()
                .anyMatch(leaf -> Collections.indexOfSubList(leaf.path(), path) == 0);
    }

    private static Optional<List<Field>> resolve(Metadata metadata, String name) {
        return fields(metadata, List.of(name)).or(() -> fields(metadata, List.of(name.split("\\.", -1))));
    }

    private static List<String> physical(Metadata metadata, List<Field> fields) {
        return fields.stream().map(ColumnMapping.of(metadata)::physicalName).toList();
    }

    private static Optional<List<String>> logical(Metadata metadata, List<String> physical) {
        return walk(metadata, physical, ColumnMapping.of(metadata)::physicalName)
                .map(fields -> fields.stream().map(Field::name).toList());
    }

    private static Optional<List<Field>> walk(Metadata metadata, List<String> path, Function<Field, String> naming) {
        List<Field> fields = new ArrayList<>();
        DataType type = metadata.schema();
        for (String name : path) {
            Optional<Field> found = type instanceof StructType struct
                    ? struct.fields().stream()
                            .filter(field -> naming.apply(field).equalsIgnoreCase(name))
                            .findFirst()
                    : Optional.empty();
            if (found.isEmpty()) {
                return Optional.empty();
            }
            fields.add(found.get());
            type = found.get().type();
        }
        return Optional.of(fields);
    }

    private static List<List<String>> stored(Snapshot snapshot) {
        Action.Domain domain = snapshot.domains().get(DOMAIN);
        return domain == null || domain.removed()
                ? List.of()
                : Json.parse(domain.configuration()).list(COLUMNS).stream()
                        .map(path -> (path instanceof List<?> names ? names.stream() : Stream.of(path))
                                .map(String::valueOf)
                                .toList())
                        .toList();
    }
}
