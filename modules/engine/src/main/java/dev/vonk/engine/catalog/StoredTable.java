package dev.vonk.engine.catalog;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.analyzer.Catalog;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A table of the catalog in an analysed plan. Analysis needs only its columns, and a plan may be kept for long, so
/// its files are listed afresh for each execution: see [StoredTables#open].
final class StoredTable extends LateTable {
    private final Entry entry;
    private final StructType schema;
    private final SessionCatalog catalog;
    private final boolean hasFileColumns;

    StoredTable(Entry entry, SessionCatalog catalog) {
        this(entry, catalog, entry.schema(), false);
    }

    private StoredTable(Entry entry, SessionCatalog catalog, StructType schema, boolean hasFileColumns) {
        this.entry = entry;
        this.schema = schema;
        this.hasFileColumns = hasFileColumns;
        this.catalog = catalog;
    }

    @Override
    public List<ColumnDefinition> columns() {
        return entry.columns();
    }

    @Override
    public Table open() {
        Metastore metastore = catalog.metastore();
        Table files = metastore.consistently(() -> list(metastore
                .entry(entry.name())
                .filter(found -> found.isTable()
                        && found.storage().partitionBy().equals(entry.storage().partitionBy()))
                .orElseThrow(() -> Catalog.notFound(entry.name().parts(), List.of()))));
        return hasFileColumns ? Objects.requireNonNull(files.withFileColumns()) : files;
    }

    private Table list(Entry current) {
        Table files = list(current.storage());
        Counted counted = current.statistics().get(Counted.WHOLE_TABLE);
        if (counted != null) {
            counted.inform(files);
        }
        return files;
    }

    Table list(Storage storage) {
        if (JdbcOptions.isJdbc(storage.provider())) {
            return JdbcTables.open(storage.options(), entry.schema(), catalog.settings());
        }
        List<TableFolders.Folder> folders = storage.partitionBy().isEmpty()
                ? List.of(new TableFolders.Folder(List.of(), storage.location()))
                : storage.partitions().stream()
                        .map(partition -> new TableFolders.Folder(partition.values(), storage.folder(partition)))
                        .toList();
        Map<String, Object> fills = new HashMap<>();
        for (ColumnDefinition column : entry.dataColumns()) {
            String fill = storage.fills().get(column.name());
            Object value = fill == null ? null : DefaultValues.read(fill, column, catalog);
            if (value != null) {
                fills.put(column.name(), value);
            }
        }
        return Formats.open(
                storage.provider(),
                new TableFolders(
                        storage.provider() + " " + entry.name(),
                        storage.location(),
                        entry.schema(),
                        storage.partitionBy().size(),
                        folders,
                        fills),
                storage.options(),
                catalog.settings());
    }

    @Override
    public String name() {
        return entry.name().toString();
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public @Nullable Table withFileColumns() {
        Table extended = files().withFileColumns();
        return extended == null ? null : new StoredTable(entry, catalog, extended.schema(), true);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StoredTable table
                && table.entry.name().equals(entry.name())
                && table.schema.equals(schema);
    }

    @Override
    public int hashCode() {
        return entry.name().hashCode();
    }
}
