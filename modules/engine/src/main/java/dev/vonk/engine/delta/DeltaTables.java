package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.CommitTimes;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.schema.Fields;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.StorageSettings;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Finds Delta tables by name or path. The catalog keeps only where such a table is and how to get there: all else
/// is in its log, which other programs change too.
public final class DeltaTables {
    public static final String FORMAT = "delta";

    /// The history's times and the columns' ids, which go on when a table is replaced or restored.
    public static final List<TableProperty<?>> LASTING_PROPERTIES = List.of(
            TableProperty.IN_COMMIT_TIMESTAMPS,
            TableProperty.TIMESTAMPS_SINCE_VERSION,
            TableProperty.TIMESTAMPS_SINCE_TIME,
            TableProperty.MAX_COLUMN_ID);

    private static final Pattern VERSION_IN_PATH = Pattern.compile("(?s)(.+)@(?:[vV](\\d{1,18})|(\\d{17}))");

    private DeltaTables() {}

    public static boolean isDelta(@Nullable String format) {
        return FORMAT.equalsIgnoreCase(format);
    }

    public static boolean isDelta(Entry entry) {
        return entry.body() instanceof Entry.Storage storage && isDelta(storage.provider());
    }

    /// The external table that ``delta.`path` `` stands for, whether or not there is one.
    public static Optional<Entry> atPath(List<String> name, Settings settings) {
        List<String> parts =
                name.size() == 3 && name.getFirst().equalsIgnoreCase(QualifiedName.CATALOG) ? name.subList(1, 3) : name;
        if (parts.size() != 2 || !isDelta(parts.getFirst()) || QualifiedName.isStorable(parts.getLast())) {
            return Optional.empty();
        }
        return Optional.of(entry(
                new QualifiedName(FORMAT, parts.getLast()),
                Location.of(parts.getLast(), Map.of(), settings),
                false,
                Map.of(),
                null));
    }

    public static boolean isPath(Entry entry) {
        return !QualifiedName.isStorable(entry.name().name());
    }

    /// What the catalog keeps of a Delta table. Of `options` that is those for the store.
    public static Entry entry(
            QualifiedName name,
            Location location,
            boolean managed,
            Map<String, String> options,
            @Nullable String comment) {
        Map<String, String> access = StorageSettings.among(options);
        return new Entry(
                name,
                List.of(),
                comment,
                Map.of(),
                Instant.now(),
                new Entry.Storage(FORMAT, location, managed, access, Arrangement.NONE, List.of(), Map.of()));
    }

    /// The table, opened with what `options` say of the store in place of what its own say.
    public static Entry withAccess(Entry table, Map<String, String> options, Settings settings) {
        Entry.Storage storage = table.storage();
        Map<String, String> access = new HashMap<>(storage.options());
        access.putAll(options);
        Location location = storage.location().with(access, settings);
        return table.withBody(
                entry(table.name(), location, storage.managed(), access, null).body());
    }

    /// The Delta table that a name means, as the catalog keeps it. Empty for any other table, or a view.
    public static Optional<Entry> find(List<String> name, SessionCatalog catalog) {
        return catalog.locate(name).filter(DeltaTables::isDelta);
    }

    /// The log that a write to this name goes to: that of a Delta table, or of a temporary view that shows all of
    /// one.
    public static Optional<DeltaLog> target(List<String> name, SessionCatalog catalog) {
        return catalog.locate(name).map(entry -> switch (entry.body()) {
            case Entry.Storage _ when isDelta(entry) -> log(entry);
            case Entry.FileView(Relation.Read files)
            when isDelta(files.format()) -> writable(open(files.paths(), files.options(), null, catalog));
            case Entry.Analyzed(LogicalPlan.Scan scan) -> writable(scan.table());
            default -> null;
        });
    }

    /// Whether a folder holds a Delta table.
    public static boolean existsAt(String path, Settings settings) {
        return DeltaLog.at(Location.of(path, Map.of(), settings)).list().latest() >= 0;
    }

    /// All rows of a table that must be a Delta table.
    public static Relation rows(List<String> name, SessionCatalog catalog) {
        if (find(name, catalog).filter(table -> log(table).update().exists()).isEmpty()) {
            throw analysis("DELTA_MISSING_DELTA_TABLE", String.join(".", name) + " is not a Delta table.");
        }
        return new Relation.Named(name, null);
    }

    public static DeltaLog log(Entry table) {
        return DeltaLog.at(table.storage().location());
    }

    /// The entry with its columns, partitioning, comment and properties as the log has them now.
    public static Entry described(Entry table) {
        Snapshot snapshot = log(table).snapshot();
        Metadata metadata = snapshot.metadata();
        Map<String, String> properties = new HashMap<>(metadata.properties());
        properties.putAll(Protocols.asProperties(snapshot.protocol()));
        Arrangement arrangement = new Arrangement(
                metadata.partitionFields().stream()
                        .map(metadata.schema().names()::get)
                        .toList(),
                Clustering.names(snapshot),
                List.of(),
                List.of(),
                0);
        Entry.Storage storage = table.storage();
        return new Entry(
                table.name(),
                columns(metadata),
                metadata.description(),
                properties,
                table.created(),
                new Entry.Storage(
                        FORMAT,
                        storage.location(),
                        storage.managed(),
                        storage.options(),
                        arrangement,
                        List.of(),
                        Map.of()),
                table.statistics());
    }

    public static List<ColumnDefinition> columns(Metadata metadata) {
        return metadata.schema().fields().stream().map(DeltaTables::column).toList();
    }

    public static ColumnDefinition column(Field field) {
        Field plain = Fields.withoutInternalNotes(new StructType(List.of(field)))
                .fields()
                .getFirst();
        return new ColumnDefinition(
                field.name(),
                Fields.declaredType(plain),
                Fields.note(field, Fields.COMMENT),
                Fields.note(field, Fields.DEFAULT),
                !field.nullable(),
                Fields.note(field, Fields.GENERATION));
    }

    public static Field field(ColumnDefinition column) {
        Json notes = new Json()
                .set(Fields.COMMENT, column.comment())
                .set(Fields.DEFAULT, column.defaultValue())
                .set(Fields.GENERATION, column.generatedAs());
        return Fields.withType(
                new Field(column.name(), column.type().type(), !column.notNull(), notes.toString()), column.type());
    }

    /// `spark.read.format("delta").load(path)`.
    public static Table open(
            List<String> paths, Map<String, String> options, @Nullable StructType schema, SessionCatalog catalog) {
        FileOptions chosen = new FileOptions(options, catalog.settings());
        List<String> given = paths.isEmpty()
                ? chosen.get("path").stream().map(FileOptions.Choice::value).toList()
                : paths;
        if (given.size() != 1) {
            throw analysis(
                    "DELTA_OPERATION_MISSING_PATH",
                    "A Delta table is read from one path, its folder, and " + given.size()
                            + " were given. Choose partitions with a filter.");
        } else if (schema != null) {
            throw analysis(
                    "DELTA_UNSUPPORTED_SCHEMA_DURING_READ", "A Delta table has its own schema, so a read takes none.");
        }
        return open(chosen.location(given.getFirst()), options, catalog);
    }

    /// All reads come through here.
    public static Table open(Location location, Map<String, String> options, SessionCatalog catalog) {
        FileOptions chosen = new FileOptions(options, catalog.settings());
        if (chosen.flag(false, "readChangeFeed", "readChangeData")) {
            return new ChangeFeed(DeltaLog.at(location), chosen, catalog).open();
        }
        Optional<String> version = chosen.get("versionAsOf").map(FileOptions.Choice::value);
        Optional<String> time = chosen.get("timestampAsOf").map(FileOptions.Choice::value);
        DeltaLog log = DeltaLog.at(location);
        Matcher suffix = VERSION_IN_PATH.matcher(location.name());
        if (suffix.matches()
                && version.isEmpty()
                && time.isEmpty()
                && !log.update().exists()) {
            log = DeltaLog.at(location.parent().child(suffix.group(1)));
            version = Optional.ofNullable(suffix.group(2));
            time = Optional.ofNullable(suffix.group(3))
                    .map(digits -> digits.replaceFirst("(.{4})(..)(..)(..)(..)(..)", "$1-$2-$3 $4:$5:$6."));
        }
        if (version.isPresent() && time.isPresent()) {
            throw analysis("DELTA_ONEOF_IN_TIMETRAVEL", "Give a version or a timestamp to travel to, not both.");
        } else if (time.isPresent()) {
            Instant instant = instant(new Expr.Literal(StringType.STRING, Bytes.of(time.get())), catalog);
            return new DeltaSource(log, log.snapshotAt(new CommitTimes(log).versionAt(instant)), true, catalog);
        } else if (version.isPresent()) {
            return new DeltaSource(
                    log, log.snapshotAt(new FileOptions.Choice("the version", version.get()).number()), true, catalog);
        }
        return new DeltaSource(log, log.snapshot(), false, catalog);
    }

    /// The time that `TIMESTAMP AS OF` names.
    public static Instant instant(Expr time, SessionCatalog catalog) {
        Expression value = DefaultValues.resolve(time, catalog, catalog.settings());
        if (Expressions.hasSubquery(value)) {
            throw VonkException.unsupported("subqueries in TIMESTAMP AS OF");
        } else if (Expressions.isVolatile(value) || !Expressions.columns(value).isEmpty()) {
            throw analysis(
                    "INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.NON_DETERMINISTIC",
                    "The time to travel to must be a constant.");
        } else if (!value.type().isNumeric()
                && Evaluator.constant(Functions.tryCast(value, SimpleType.TIMESTAMP, Mode.of(catalog.settings())))
                        instanceof Long micros) {
            return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        }
        throw analysis(
                "INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.INPUT",
                "The time to travel to, " + Evaluator.constant(value) + ", is not a timestamp.");
    }

    private static @Nullable DeltaLog writable(Table table) {
        return table instanceof DeltaSource source && !source.isPinned() ? source.log() : null;
    }
}
