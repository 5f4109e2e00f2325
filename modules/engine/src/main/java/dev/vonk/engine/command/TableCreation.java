package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.Setting;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.Schemas;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.CreateTableLike;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// CREATE TABLE in its forms, and `saveAsTable`, for all but Delta tables, which [DeltaCreation] makes.
record TableCreation(CommandContext context) {
    void create(CreateTable create) {
        SessionCatalog catalog = context.catalog();
        QualifiedName name = Entries.newName(create.name(), catalog);
        Optional<Entry> existing = catalog.metastore().entry(name);
        if (!TableRegistration.proceeds(existing, create.mode())) {
            return;
        }
        TableRegistration registration = new TableRegistration(context);
        Relation query = create.query();
        TableClauses clauses = create.clauses().withProvider(provider(create.name(), create.clauses(), create.mode()));
        if (JdbcOptions.isJdbc(create.clauses().provider())
                && (existing.isEmpty() || create.mode() != SaveMode.APPEND)) {
            registration.register(
                    new JdbcCommands(context).create(name, create, location(name, create.clauses())), create.mode());
        } else if (query == null) {
            registration.register(declared(name, create), create.mode());
        } else if (existing.isPresent() && create.mode() == SaveMode.APPEND) {
            append(existing.get(), query, clauses);
        } else {
            LogicalPlan rows = context.analyze(query);
            Entry table = define(name, StoredTables.columns(rows), clauses);
            LogicalPlan fitted = Buckets.arrange(
                    new InsertColumns(context, table).byName(rows, Map.of()), table, context.settings());
            registration.fill(table, fitted, create.mode());
        }
    }

    void createLike(CreateTableLike like) {
        Entry source = context.catalog().entry(like.source());
        TableClauses given = like.clauses();
        Storage storage = source.isTable() ? source.storage() : null;
        TableClauses clauses = storage == null
                ? given
                : new TableClauses(
                        requireNonNullElse(given.provider(), storage.provider()),
                        given.location(),
                        storage.options(),
                        storage.arrangement(),
                        given.comment(),
                        given.properties());
        Entry table = define(Entries.newName(like.name(), context.catalog()), source.columns(), clauses);
        new TableRegistration(context).register(table, like.ifNotExists() ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS);
    }

    /// With no columns given, the files at the location tell them, and the partition columns too.
    private Entry declared(QualifiedName name, CreateTable create) {
        TableClauses clauses = create.clauses();
        if (!create.columns().isEmpty()) {
            return define(name, Entries.collate(create.columns(), clauses.properties()), clauses);
        }
        String provider = provider(clauses);
        if (clauses.location() == null) {
            throw analysis(
                    "UNABLE_TO_INFER_SCHEMA",
                    "The table needs columns, a query, or a LOCATION with files to take its columns from.");
        } else if (!clauses.arrangement().equals(Arrangement.NONE)) {
            throw analysis(
                    "SPECIFY_PARTITION_IS_NOT_ALLOWED",
                    "A table that takes its columns from its files takes its layout from them too.");
        }
        String location = location(name, clauses).toString();
        StructType schema = context.catalog()
                .open(provider, List.of(location), clauses.options(), null)
                .schema();
        List<String> partitionBy =
                TableFolders.partitionColumns(location, new FileOptions(clauses.options(), context.settings()));
        Arrangement found = new Arrangement(partitionBy, List.of(), List.of(), List.of(), 0);
        return define(
                name,
                Entry.columnsOf(schema),
                new TableClauses(
                        provider, location, clauses.options(), found, clauses.comment(), clauses.properties()));
    }

    private Entry define(QualifiedName name, List<ColumnDefinition> given, TableClauses clauses) {
        SessionCatalog catalog = context.catalog();
        String provider = provider(clauses);
        Entries.requireDistinct(Entries.names(given), catalog);
        List<ColumnDefinition> columns =
                new ArrayList<>(given.stream().map(TableCreation::nullable).toList());
        UnaryOperator<List<String>> spelt = names -> names.stream()
                .map(column -> given.get(Entries.position(given, column, catalog, "COLUMN_NOT_DEFINED_IN_TABLE"))
                        .name())
                .toList();
        Arrangement asked = clauses.arrangement();
        Arrangement arrangement = new Arrangement(
                spelt.apply(asked.partitionBy()),
                spelt.apply(asked.clusterBy()),
                spelt.apply(asked.bucketBy()),
                spelt.apply(asked.sortBy()),
                asked.buckets());
        if (asked.bucketBy().isEmpty() ? !asked.sortBy().isEmpty() : asked.buckets() < 1) {
            throw analysis(
                    asked.bucketBy().isEmpty() ? "SORT_BY_WITHOUT_BUCKETING" : "INVALID_BUCKET_COUNT",
                    "Sorting needs buckets, and there must be at least one.");
        } else if (!asked.clusterBy().isEmpty()
                && (asked.buckets() > 0 || !asked.partitionBy().isEmpty())) {
            throw analysis(
                    "SPECIFY_CLUSTER_BY_WITH_" + (asked.buckets() > 0 ? "BUCKETING" : "PARTITIONED_BY")
                            + "_IS_NOT_ALLOWED",
                    "A table with CLUSTER BY has neither partitions nor buckets.");
        }
        Buckets.check(arrangement, columns);
        for (String column : arrangement.partitionBy()) {
            columns.add(columns.remove(Entries.find(columns, column, catalog)));
        }
        TableFolders.check(
                Entry.schemaOf(columns),
                arrangement.partitionBy(),
                new FileOptions(clauses.options(), context.settings()));
        Storage storage = new Storage(
                provider,
                location(name, clauses),
                clauses.location() == null,
                clauses.options(),
                arrangement,
                List.of(),
                fills(columns, catalog));
        if (!storage.fills().isEmpty()) {
            Formats.requireDefaultsSupported(provider, false);
        }
        return new Entry(name, columns, clauses.comment(), clauses.properties(), Instant.now(), storage);
    }

    /// Files promise nothing about nulls, at any depth.
    static ColumnDefinition nullable(ColumnDefinition column) {
        if (column.generatedAs() != null) {
            throw analysis("UNSUPPORTED_FEATURE.TABLE_OPERATION", "Only a Delta table can have generated columns.");
        }
        DeclaredType type = new DeclaredType(
                Schemas.nullableType(column.type().type()), column.type().lengths());
        return new ColumnDefinition(column.name(), type, column.comment(), column.defaultValue());
    }

    /// Checks the defaults of new columns, and returns their [Storage#fills].
    static Map<String, String> fills(List<ColumnDefinition> columns, SessionCatalog catalog) {
        Map<String, String> fills = new HashMap<>();
        for (ColumnDefinition column : columns) {
            if (column.defaultValue() != null) {
                fills.put(column.name(), DefaultValues.check(column.defaultValue(), column, catalog));
            }
        }
        return fills;
    }

    /// With no format given, `saveAsTable` keeps that of the table that it writes to.
    String provider(List<String> name, TableClauses clauses, SaveMode mode) {
        SessionCatalog catalog = context.catalog();
        boolean saves = mode == SaveMode.APPEND || mode == SaveMode.OVERWRITE;
        return Optional.ofNullable(clauses.provider())
                .or(() -> DeltaTables.atPath(name, context.settings())
                        .or(() -> saves ? catalog.metastore().entry(catalog.qualify(name)) : Optional.empty())
                        .filter(Entry::isTable)
                        .map(table -> table.storage().provider()))
                .orElseGet(() -> context.settings().get(Setting.DEFAULT_FORMAT));
    }

    private String provider(TableClauses clauses) {
        String provider =
                requireNonNullElse(clauses.provider(), context.settings().get(Setting.DEFAULT_FORMAT));
        Formats.requireSupported(provider);
        return provider;
    }

    Location location(QualifiedName name, TableClauses clauses) {
        Location database = Entries.databaseFolder(name, context.catalog());
        return (clauses.location() == null
                        ? database.child(name.name())
                        : Entries.location(clauses.location(), database, context.catalog()))
                .with(clauses.options(), context.settings());
    }

    /// Unlike `insertInto`, `saveAsTable` pairs columns by name, and what it says of the table must be true.
    private void append(Entry table, Relation query, TableClauses clauses) {
        SessionCatalog catalog = context.catalog();
        Storage storage = table.storage();
        if (JdbcOptions.isJdbc(storage.provider()) && JdbcOptions.isJdbc(clauses.provider())) {
            new JdbcCommands(context).save(context.analyze(query), storage.options(), SaveMode.APPEND);
            return;
        }
        List<String> partitionBy =
                clauses.arrangement().partitionBy().stream().map(catalog::key).toList();
        Arrangement asked = clauses.arrangement();
        if (!provider(clauses).equalsIgnoreCase(storage.provider())
                || (asked.buckets() > 0
                        && !Buckets.describe(asked).equalsIgnoreCase(Buckets.describe(storage.arrangement())))
                || (clauses.location() != null
                        && !location(table.name(), clauses).equals(storage.location()))
                || (!partitionBy.isEmpty()
                        && !partitionBy.equals(
                                storage.partitionBy().stream().map(catalog::key).toList()))) {
            throw analysis(
                    "TABLE_LAYOUT_MISMATCH",
                    table.name().quoted() + " is " + storage.provider() + " at " + storage.location()
                            + ", partitioned by " + storage.partitionBy() + ", with "
                            + Buckets.describe(storage.arrangement()) + ". An append must ask for the same.");
        }
        LogicalPlan rows = context.analyze(query);
        InsertColumns columns = new InsertColumns(context, table);
        InsertColumns.requireCount(table.columns().size(), rows);
        new Insertion(context)
                .write(
                        table,
                        columns.byName(rows, Map.of()),
                        new PartitionSpec(table, Map.of()),
                        false,
                        clauses.options());
    }
}
