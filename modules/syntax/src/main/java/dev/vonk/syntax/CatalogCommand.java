package dev.vonk.syntax;

import dev.vonk.data.error.Origin;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.syntax.Command.SaveMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The commands on databases, tables and views. A name is a list of its parts, as the user wrote them.
public sealed interface CatalogCommand {
    /// The reserved property that holds the DEFAULT COLLATION of a table or a view.
    String COLLATION = "collation";

    default Command command() {
        return new Command.OnCatalog(this, null);
    }

    default Command at(Origin origin) {
        return new Command.OnCatalog(this, origin);
    }

    /// Which of the two a command says that it is about.
    enum Kind {
        TABLE,
        VIEW
    }

    record Use(List<String> database) implements CatalogCommand {}

    record SetCatalog(String catalog) implements CatalogCommand {}

    record CreateDatabase(
            List<String> name,
            boolean ifNotExists,
            @Nullable String comment,
            @Nullable String location,
            Map<String, String> properties)
            implements CatalogCommand {}

    record AlterDatabase(List<String> name, Alteration.OfDatabase alteration) implements CatalogCommand {}

    record DropDatabase(List<String> name, boolean ifExists, boolean cascade) implements CatalogCommand {}

    /// CREATE TABLE, with `columns` or a `query`, and `saveAsTable`. With neither, the files give the columns.
    ///
    /// @param mode what to do if the table exists
    record CreateTable(
            List<String> name,
            SaveMode mode,
            List<ColumnDefinition> columns,
            TableClauses clauses,
            @Nullable Relation query)
            implements CatalogCommand {}

    /// REPLACE TABLE, and with `orCreate` CREATE OR REPLACE TABLE.
    record ReplaceTable(CreateTable definition, boolean orCreate) implements CatalogCommand {}

    record CreateTableLike(List<String> name, boolean ifNotExists, List<String> source, TableClauses clauses)
            implements CatalogCommand {}

    /// @param defaultValue as SQL
    /// @param notNull heeded by Delta tables alone: as in Spark, any column of plain files can be null
    /// @param generatedAs the SQL that computes the column from others
    record ColumnDefinition(
            String name,
            DeclaredType type,
            @Nullable String comment,
            @Nullable String defaultValue,
            boolean notNull,
            @Nullable String generatedAs) {
        public ColumnDefinition(
                String name, DeclaredType type, @Nullable String comment, @Nullable String defaultValue) {
            this(name, type, comment, defaultValue, false, null);
        }
    }

    record TableClauses(
            @Nullable String provider,
            @Nullable String location,
            Map<String, String> options,
            Arrangement arrangement,
            @Nullable String comment,
            Map<String, String> properties) {
        public TableClauses withProvider(String changed) {
            return new TableClauses(changed, location, options, arrangement, comment, properties);
        }
    }

    /// How a table's rows are to be spread over its files. `buckets` is 0 unless there is a `bucketBy`.
    record Arrangement(
            List<String> partitionBy, List<String> clusterBy, List<String> bucketBy, List<String> sortBy, int buckets) {
        public static final Arrangement NONE = new Arrangement(List.of(), List.of(), List.of(), List.of(), 0);
    }

    enum ViewScope {
        SESSION,
        GLOBAL,
        PERSISTENT
    }

    /// How far a view follows when the columns of its query change.
    enum SchemaBinding {
        BINDING,
        COMPENSATION,
        TYPE_EVOLUTION,
        EVOLUTION
    }

    /// A view that SQL defines, and that is analysed anew whenever it is read.
    record CreateView(
            List<String> name,
            ViewScope scope,
            SaveMode mode,
            List<ViewColumn> columns,
            @Nullable String comment,
            Map<String, String> properties,
            SchemaBinding binding,
            String sql,
            Relation query)
            implements CatalogCommand {}

    record ViewColumn(String name, @Nullable String comment) {}

    /// A temporary view of a DataFrame, or of files.
    record NameRows(List<String> name, ViewScope scope, boolean replace, Relation rows) implements CatalogCommand {}

    record Alter(List<String> name, Kind kind, Alteration alteration) implements CatalogCommand {}

    record Drop(List<String> name, Kind kind, boolean ifExists) implements CatalogCommand {}

    record Truncate(List<String> name, List<PartitionValue> partition) implements CatalogCommand {}

    record Maintain(List<String> name, Upkeep task) implements CatalogCommand {}

    /// With no name, REFRESH of a path.
    record Refresh(List<String> name) implements CatalogCommand {}

    record Analyze(List<String> name, List<PartitionValue> partition, AnalysisScope scope, List<String> columns)
            implements CatalogCommand {}

    record AnalyzeDatabase(List<String> name, AnalysisScope scope) implements CatalogCommand {}

    /// What ANALYZE counts. Each includes the one before.
    enum AnalysisScope {
        FILES,
        /// And the columns that are named.
        ROWS,
        ALL_COLUMNS
    }

    /// One item of `PARTITION (a = 1, b)`.
    record PartitionValue(String column, @Nullable Expr value) {}

    /// @param unlessPresent `IF NOT EXISTS`, which is about the partition
    /// @param replaceWhere the rows that an overwrite replaces, if not all
    record Insert(
            List<String> table,
            boolean overwrite,
            List<PartitionValue> partition,
            boolean unlessPresent,
            List<String> columns,
            boolean byName,
            Map<String, String> options,
            Relation query,
            @Nullable Expr replaceWhere)
            implements CatalogCommand {}

    /// `FROM source INSERT ... INSERT ...`.
    record Inserts(List<Command> inserts) implements CatalogCommand {}

    /// The commands that change nothing. An empty name of a database means the current one.
    sealed interface Inspection extends CatalogCommand {}

    record ShowCatalogs(@Nullable String pattern) implements Inspection {}

    record ShowCurrentDatabase() implements Inspection {}

    record ShowDatabases(List<String> within, @Nullable String pattern) implements Inspection {}

    record ShowTables(List<String> database, @Nullable String pattern, boolean viewsOnly) implements Inspection {}

    record ShowTableExtended(List<String> database, String pattern, List<PartitionValue> partition)
            implements Inspection {}

    record ShowProperties(List<String> name, @Nullable String key) implements Inspection {}

    record ShowColumns(List<String> name, List<String> database) implements Inspection {}

    record ShowPartitions(List<String> name, List<PartitionValue> partition) implements Inspection {}

    record ShowCreateTable(List<String> name, boolean asSerde) implements Inspection {}

    record ShowFunctions(List<String> database, @Nullable String pattern, boolean builtIn, boolean userDefined)
            implements Inspection {}

    record DescribeDatabase(List<String> name, boolean extended) implements Inspection {}

    record DescribeTable(List<String> name, boolean extended, List<PartitionValue> partition, boolean asJson)
            implements Inspection {}

    record DescribeColumn(List<String> table, List<String> column, boolean extended) implements Inspection {}

    record DescribeQuery(Relation query) implements Inspection {}

    record DescribeFunction(List<String> name, boolean extended) implements Inspection {}
}
