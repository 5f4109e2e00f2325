package dev.vonk.engine.catalog;

import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.analyzer.DefaultCollation;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A table or a view, stored or temporary.
///
/// @param columns the partition columns of a table of plain files come last
/// @param created also tells a table from a later one of the same name
/// @param statistics by [#statisticsKey]
public record Entry(
        QualifiedName name,
        List<ColumnDefinition> columns,
        @Nullable String comment,
        Map<String, String> properties,
        Instant created,
        Body body,
        Map<String, Counted> statistics) {

    public Entry(
            QualifiedName name,
            List<ColumnDefinition> columns,
            @Nullable String comment,
            Map<String, String> properties,
            Instant created,
            Body body) {
        this(name, columns, comment, properties, created, body, Map.of());
    }
    /// Where the rows come from.
    public sealed interface Body {}

    /// A table's files.
    ///
    /// @param managed whether the folder is the table's own, to be moved and deleted with it
    /// @param fills for each column that has had a default from its start, the constant (as SQL, read in UTC) that
    ///     files without the column give for it
    public record Storage(
            String provider,
            Location location,
            boolean managed,
            Map<String, String> options,
            Arrangement arrangement,
            List<Partition> partitions,
            Map<String, String> fills)
            implements Body {
        public List<String> partitionBy() {
            return arrangement.partitionBy();
        }

        public Location folder(Partition partition) {
            return partition.location() != null ? partition.location() : defaultFolder(partition.values());
        }

        /// The folder for these values of the first partition columns.
        public Location defaultFolder(List<String> values) {
            return location.resolve(TableFolders.relativePath(partitionBy(), values));
        }

        public Storage withPartitions(List<Partition> changed) {
            return new Storage(provider, location, managed, options, arrangement, changed, fills);
        }

        public Storage at(Location changed, boolean owned) {
            return new Storage(provider, changed, owned, options, arrangement, partitions, fills);
        }
    }

    /// @param values as [TableFolders#text] gives them
    /// @param location null unless the folder lies elsewhere than the values say
    public record Partition(List<String> values, @Nullable Location location) {}

    /// A view's query, with all that its meaning depends on.
    ///
    /// @param database the one that was current
    /// @param queryColumns what the query called the view's columns
    /// @param temporaryViews those that the query's names meant. No later one hides a table from it.
    public record ViewText(
            String sql,
            String database,
            Map<String, String> settings,
            SchemaBinding binding,
            List<String> queryColumns,
            Set<QualifiedName> temporaryViews)
            implements Body {}

    /// A temporary view of a DataFrame, as it was analysed.
    public record Analyzed(LogicalPlan plan) implements Body {}

    /// A temporary view of files, which are listed whenever it is read.
    public record FileView(Relation.Read files) implements Body {}

    public static List<ColumnDefinition> columnsOf(StructType schema) {
        return schema.fields().stream().map(Entry::columnOf).toList();
    }

    static ColumnDefinition columnOf(Field field) {
        return new ColumnDefinition(field.name(), DeclaredType.of(field.type()), field.comment(), null);
    }

    public static StructType schemaOf(List<ColumnDefinition> columns) {
        return new StructType(columns.stream()
                .map(column -> new Field(column.name(), column.type().type(), true).withComment(column.comment()))
                .toList());
    }

    public static DefaultCollation collation(Map<String, String> properties) {
        String name = properties.get(CatalogCommand.COLLATION);
        return name == null ? DefaultCollation.NONE : new DefaultCollation(Collation.named(name));
    }

    public StructType schema() {
        return schemaOf(columns);
    }

    public boolean isTable() {
        return body instanceof Storage;
    }

    /// For an entry that is known to be a table.
    public Storage storage() {
        return (Storage) body;
    }

    public List<ColumnDefinition> dataColumns() {
        List<ColumnDefinition> partitionColumns = partitionColumns();
        return columns.stream()
                .filter(column -> !partitionColumns.contains(column))
                .toList();
    }

    public List<ColumnDefinition> partitionColumns() {
        return !isTable()
                ? List.of()
                : storage().partitionBy().stream()
                        .flatMap(name ->
                                columns.stream().filter(column -> column.name().equals(name)))
                        .toList();
    }

    /// Spark's word for the kind of entry.
    public String type() {
        if (body instanceof Storage storage) {
            return storage.managed() ? "MANAGED" : "EXTERNAL";
        }
        return name.isTemporary() ? "TEMPORARY" : "VIEW";
    }

    public Entry withName(QualifiedName changed) {
        return new Entry(changed, columns, comment, properties, created, body, statistics);
    }

    public Entry withColumns(List<ColumnDefinition> changed) {
        return new Entry(name, changed, comment, properties, created, body, statistics);
    }

    public Entry withNotes(@Nullable String newComment, Map<String, String> newProperties) {
        return new Entry(name, columns, newComment, newProperties, created, body, statistics);
    }

    public Entry withBody(Body changed) {
        return new Entry(name, columns, comment, properties, created, changed, statistics);
    }

    /// For a partition, or with null for the whole table.
    public String statisticsKey(@Nullable Partition partition) {
        return partition == null
                ? Counted.WHOLE_TABLE
                : TableFolders.relativePath(storage().partitionBy(), partition.values());
    }

    /// Adds to the statistics, and forgets those of partitions that are gone.
    public Entry withStatistics(Map<String, Counted> added) {
        Set<String> keys = new HashSet<>(Set.of(Counted.WHOLE_TABLE));
        storage().partitions().forEach(partition -> keys.add(statisticsKey(partition)));
        Map<String, Counted> all = new HashMap<>(statistics);
        all.putAll(added);
        all.keySet().retainAll(keys);
        return new Entry(name, columns, comment, properties, created, body, all);
    }
}
