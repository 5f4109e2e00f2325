package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Widening;
import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.LateTable;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A Delta table in an analysed plan. Each execution reads the latest version, unless one was asked for.
public final class DeltaSource extends LateTable {
    private final DeltaLog log;
    private final Snapshot analysed;
    private final boolean pinned;
    private final SessionCatalog catalog;
    private final StructType schema;
    private final boolean hasFileColumns;
    private final @Nullable Counted counted;

    DeltaSource(DeltaLog log, Snapshot analysed, boolean pinned, SessionCatalog catalog) {
        this(log, analysed, pinned, catalog, false, null);
    }

    private DeltaSource(
            DeltaLog log,
            Snapshot analysed,
            boolean pinned,
            SessionCatalog catalog,
            boolean hasFileColumns,
            @Nullable Counted counted) {
        if (analysed.metadata().schema().fields().isEmpty()) {
            throw analysis(
                    "DELTA_READ_TABLE_WITHOUT_COLUMNS",
                    "The Delta table at " + log.table()
                            + " has no columns yet. Add some, or write to it with mergeSchema.");
        }
        this.log = log;
        this.analysed = analysed;
        this.pinned = pinned;
        this.catalog = catalog;
        this.hasFileColumns = hasFileColumns;
        this.counted = counted;
        schema = scan(List.of()).schema();
    }

    public DeltaLog log() {
        return log;
    }

    /// Whether it stands for one version for good.
    public boolean isPinned() {
        return pinned;
    }

    @Override
    public List<ColumnDefinition> columns() {
        return DeltaTables.columns(analysed.metadata());
    }

    @Override
    public Table open() {
        Snapshot now = pinned ? analysed : log.snapshot();
        requireStillValid(analysed.metadata(), now);
        Table files = scan(now.files());
        if (counted != null) {
            counted.inform(files);
        }
        return files;
    }

    private Table scan(List<AddFile> files) {
        DeltaScan scan = new DeltaScan(log.table(), analysed.metadata(), files, false, catalog.settings());
        return hasFileColumns ? scan.withFileColumns() : scan;
    }

    @Override
    public Table withFileColumns() {
        return new DeltaSource(log, analysed, pinned, catalog, true, counted);
    }

    /// Pinned to `snapshot`, if that is of this table and has the columns that were analysed.
    DeltaSource asOf(Snapshot snapshot) {
        return pinned
                        || !log.table().equals(snapshot.table())
                        || !analysed.metadata().equals(snapshot.metadata())
                ? this
                : new DeltaSource(log, snapshot, true, catalog, hasFileColumns, counted);
    }

    /// With what ANALYZE TABLE found, which serves for as long as the files are the same.
    public DeltaSource with(@Nullable Counted found) {
        return new DeltaSource(log, analysed, pinned, catalog, hasFileColumns, found);
    }

    /// Fails unless the table's files can still be read with the columns of `before`.
    private static void requireStillValid(Metadata before, Snapshot now) {
        if (!onlyGrew(before, now.metadata(), false)) {
            throw columnsChanged(now.table());
        }
    }

    /// @param widens whether a field may also have got a wider type
    static boolean onlyGrew(Metadata before, Metadata after, boolean widens) {
        return before.equals(after)
                || (before.partitionColumns().equals(after.partitionColumns())
                        && holds(
                                after.schema(),
                                ColumnMapping.of(after),
                                before.schema(),
                                ColumnMapping.of(before),
                                widens));
    }

    public static VonkException columnsChanged(Location table) {
        return analysis(
                "DELTA_SCHEMA_CHANGE_SINCE_ANALYSIS",
                "The columns of the Delta table at " + table
                        + " have changed since this DataFrame or view was made. Make it again.");
    }

    /// Only added fields do no harm.
    private static boolean holds(
            DataType now, ColumnMapping mapping, DataType before, ColumnMapping oldMapping, boolean widens) {
        if (now instanceof StructType wider && before instanceof StructType struct) {
            return struct.fields().stream()
                    .allMatch(old -> wider.fields().stream()
                            .anyMatch(
                                    field -> mapping.physicalName(field).equalsIgnoreCase(oldMapping.physicalName(old))
                                            && (old.nullable() || !field.nullable())
                                            && holds(field.type(), mapping, old.type(), oldMapping, widens)));
        } else if (now.layout() == Layout.LIST && now.getClass() == before.getClass()) {
            return holds(Values.elementType(now), mapping, Values.elementType(before), oldMapping, widens);
        }
        return now.equals(before) || (widens && Widening.isPossible(before, now));
    }

    @Override
    public String name() {
        return "delta " + log.table() + (pinned ? " at version " + analysed.version() : "");
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DeltaSource that
                && log.table().equals(that.log.table())
                && schema.equals(that.schema)
                && pinned == that.pinned
                && (pinned
                        ? analysed.version() == that.analysed.version()
                                && analysed.metadata()
                                        .id()
                                        .equals(that.analysed.metadata().id())
                        : physicalSchema().equals(that.physicalSchema())
                                && analysed.metadata()
                                        .partitionColumns()
                                        .equals(that.analysed.metadata().partitionColumns()));
    }

    private StructType physicalSchema() {
        return ColumnMapping.of(analysed.metadata())
                .physical(analysed.metadata().schema());
    }

    @Override
    public int hashCode() {
        return log.table().hashCode();
    }
}
