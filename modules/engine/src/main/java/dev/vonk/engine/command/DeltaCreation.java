package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.schema.SchemaMerge;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.delta.Constraints;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.DeltaWrite;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.engine.delta.TableRows;
import dev.vonk.engine.delta.upkeep.Cloning;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.StorageSettings;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.CreateTableLike;
import dev.vonk.syntax.CatalogCommand.ReplaceTable;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.DeltaDefinition;
import dev.vonk.syntax.Upkeep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// CREATE TABLE and REPLACE TABLE in their forms, and `saveAsTable`, for a Delta table.
record DeltaCreation(CommandContext context) {
    boolean isDelta(List<String> name, TableClauses clauses, SaveMode mode) {
        return DeltaTables.isDelta(new TableCreation(context).provider(name, clauses, mode));
    }

    boolean isDelta(CreateTableLike like) {
        Entry source = context.catalog().entry(like.source());
        return source.isTable() && like.clauses().provider() == null
                ? DeltaTables.isDelta(source)
                : isDelta(like.name(), like.clauses(), SaveMode.ERROR_IF_EXISTS);
    }

    void create(CreateTable create) {
        run(create, false, "CREATE", null);
    }

    void replace(ReplaceTable replace) {
        CreateTable create = replace.definition();
        if (!isDelta(create.name(), create.clauses(), SaveMode.ERROR_IF_EXISTS)) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "Only a Delta table can be replaced in one step. Drop the table and create it again.");
        } else if (!replace.orCreate()) {
            requireTable(create.name(), create.clauses().options());
        }
        run(create, true, replace.orCreate() ? "CREATE OR REPLACE" : "REPLACE", null);
    }

    void copy(List<String> name, Upkeep.Clone clone) {
        if (clone.mode() == DeltaDefinition.Mode.REPLACE) {
            requireTable(name, Map.of());
        }
        TableClauses clauses =
                new TableClauses(DeltaTables.FORMAT, clone.location(), Map.of(), Arrangement.NONE, null, Map.of());
        run(
                new CreateTable(name, clone.mode().saveMode(), List.of(), clauses, null),
                clone.mode().replaces(),
                "CLONE",
                Cloning.of(clone, context.catalog()));
    }

    void createLike(CreateTableLike like) {
        Entry source = context.catalog().entry(like.source());
        TableClauses given = like.clauses();
        Map<String, String> properties = new HashMap<>(DeltaTables.isDelta(source) ? source.properties() : Map.of());
        properties
                .keySet()
                .removeAll(Set.of(
                        TableProperty.TIMESTAMPS_SINCE_VERSION.key(), TableProperty.TIMESTAMPS_SINCE_TIME.key()));
        properties.putAll(given.properties());
        TableClauses clauses = new TableClauses(
                DeltaTables.FORMAT,
                given.location(),
                source.isTable() ? StorageSettings.among(source.storage().options()) : Map.of(),
                source.isTable() ? source.storage().arrangement() : Arrangement.NONE,
                given.comment() == null ? source.comment() : given.comment(),
                properties);
        create(new CreateTable(
                like.name(),
                like.ifNotExists() ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS,
                source.columns(),
                clauses,
                null));
    }

    /// The statement's options may be the only ones that still open the table.
    private void requireTable(List<String> name, Map<String, String> options) {
        Entry table = context.catalog().require(name);
        if (DeltaTables.isDelta(table)) {
            var _ = DeltaTables.described(DeltaTables.withAccess(table, options, context.settings()));
        }
    }

    /// @param replaces whether the table gets a new definition, where `saveAsTable` would keep the old one
    private void run(CreateTable create, boolean replaces, String verb, @Nullable Cloning cloning) {
        Optional<Entry> path = DeltaTables.atPath(create.name(), context.settings())
                .map(table -> DeltaTables.withAccess(table, create.clauses().options(), context.settings()));
        QualifiedName name = path.map(Entry::name).orElseGet(() -> Entries.newName(create.name(), context.catalog()));
        Optional<Entry> existing = path.isPresent()
                ? path.filter(table -> DeltaTables.log(table).update().exists())
                : context.catalog().metastore().entry(name);
        boolean registersPath = path.isPresent() && create.query() == null && !replaces && cloning == null;
        if (!TableRegistration.proceeds(
                registersPath && create.mode() == SaveMode.ERROR_IF_EXISTS ? Optional.empty() : existing,
                replaces ? SaveMode.OVERWRITE : create.mode())) {
            return;
        }
        Entry table = entry(name, create.clauses(), path.or(() -> existing));
        LogicalPlan rows = create.query() == null ? null : context.analyze(create.query());
        DeltaRegistration registration = new DeltaRegistration(context);
        boolean claims = table.storage().managed() && existing.isEmpty();
        if (claims) {
            registration.claim(table);
        }
        try (TableChange change =
                new TableChange(DeltaTables.log(table), create.clauses().options(), context)) {
            if (existing.isEmpty()
                    && path.isEmpty()
                    && change.transaction().snapshot().exists()
                    && registration.isNamedByNow(name)) {
                run(create, replaces, verb, cloning);
                return;
            }
            DeltaWrite.Prepared prepared = cloning != null
                    ? prepare(cloning, replaces, table, change)
                    : change.isRepeat() ? null : prepare(create, rows, replaces, verb, table, change);
            Runnable commit = () -> {
                if (prepared != null) {
                    var _ = change.commit(prepared.operation(), prepared.actions());
                }
            };
            if (path.isPresent() || (existing.isPresent() && !replaces)) {
                commit.run();
            } else if (existing.isPresent()) {
                commit.run();
                new DeltaCommands(context).saveDefinition(table, change.metadata());
            } else {
                registration.register(
                        table.withNotes(change.metadata().description(), Map.of()), create.mode(), commit);
            }
        } finally {
            if (claims) {
                registration.release(table);
            }
        }
    }

    private Entry entry(QualifiedName name, TableClauses clauses, Optional<Entry> known) {
        Location location = known.isPresent() && clauses.location() == null
                ? known.get().storage().location()
                : known.filter(DeltaTables::isPath).isPresent()
                        ? Location.of(requireNonNull(clauses.location()), Map.of(), context.settings())
                        : new TableCreation(context).location(name, clauses);
        if (known.isPresent() && !DeltaTables.isDelta(known.get())) {
            throw analysis(
                    "DELTA_NOT_A_DELTA_TABLE",
                    name.quoted() + " is a " + known.get().storage().provider()
                            + " table. Write it in that format, or drop it first.");
        } else if (known.isPresent()
                && !known.get().storage().location().toString().equals(location.toString())) {
            throw analysis(
                    "DELTA_TABLE_LOCATION_MISMATCH",
                    name.quoted() + " is at " + known.get().storage().location() + ", and not at " + location + ".");
        } else if (clauses.arrangement().buckets() > 0
                || !clauses.arrangement().sortBy().isEmpty()) {
            throw analysis(
                    "DELTA_OPERATION_NOT_ALLOWED_DETAIL",
                    "A Delta table has no buckets. Use CLUSTER BY or PARTITIONED BY.");
        }
        return known.map(table -> DeltaTables.withAccess(table, clauses.options(), context.settings()))
                .orElseGet(
                        () -> DeltaTables.entry(name, location, clauses.location() == null, clauses.options(), null));
    }

    private DeltaWrite.Prepared prepare(Cloning cloning, boolean replaces, Entry table, TableChange change) {
        Location folder = table.storage().location();
        if (change.transaction().snapshot().exists()
                ? !replaces
                : !table.storage().managed() && DeltaRegistration.holdsFiles(folder)) {
            throw analysis(
                    "DELTA_UNSUPPORTED_NON_EMPTY_CLONE", folder + " holds files. Choose another folder for the clone.");
        }
        return cloning.prepare(change);
    }

    /// Null if the table at the location is only to be given a name.
    private DeltaWrite.@Nullable Prepared prepare(
            CreateTable create,
            @Nullable LogicalPlan rows,
            boolean replaces,
            String verb,
            Entry table,
            TableChange change) {
        TableClauses clauses = create.clauses();
        Transaction transaction = change.transaction();
        boolean exists = transaction.snapshot().exists();
        boolean saves = !replaces && (create.mode() == SaveMode.APPEND || create.mode() == SaveMode.OVERWRITE);
        if (exists && !replaces && rows == null) {
            requireSame(define(create, null, change.metadata()), create, change);
            new DeltaWrite(change).requireClustering(clauses.arrangement().clusterBy());
            return null;
        } else if (exists
                ? !replaces && !saves
                : !table.storage().managed()
                        && !saves
                        && DeltaRegistration.holdsFiles(table.storage().location())) {
            throw analysis(
                    "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
                    table.storage().location() + " holds "
                            + (exists
                                    ? "a Delta table. To give it a name, leave out the query."
                                    : "files, and is no Delta table. Choose another folder, or use CONVERT TO DELTA."));
        } else if (!exists || replaces) {
            if (exists && change.options().get("replaceWhere").isPresent()) {
                throw analysis(
                        "DELTA_ILLEGAL_USAGE", "Replacing a table replaces all its rows, so it takes no replaceWhere.");
            }
            transaction.replaceMetadata(define(create, rows, change.metadata()));
            transaction.clusterBy(clauses.arrangement().clusterBy());
            var _ = new Constraints(change.metadata(), context).checks();
        }
        Operation operation = Operation.named(
                        (saves && create.mode() == SaveMode.OVERWRITE ? "CREATE OR REPLACE" : verb) + " TABLE"
                                + (rows == null ? "" : " AS SELECT"))
                .with("partitionBy", change.metadata().partitionColumns())
                .with("clusterBy", clauses.arrangement().clusterBy())
                .with("description", clauses.comment())
                .with("isManaged", table.storage().managed())
                .with("properties", clauses.properties());
        if (rows == null) {
            return new DeltaWrite.Prepared(
                    operation,
                    !exists
                            ? List.of()
                            : transaction.readAllFiles().stream()
                                    .<Action>map(file -> file.remove(true))
                                    .toList());
        } else if (!saves) {
            change.noteReads(rows);
            List<AddFile> added = change.write(new TableRows(change.metadata(), context).byName(rows), List.of());
            return DeltaWrite.prepared(operation, added, replaces ? transaction.readAllFiles() : null);
        }
        DeltaWrite.Prepared written = new DeltaWrite(change)
                .prepare(
                        rows,
                        create.mode() == SaveMode.OVERWRITE,
                        clauses.arrangement().partitionBy(),
                        null);
        new DeltaWrite(change).cluster(clauses.arrangement().clusterBy(), create.mode() == SaveMode.OVERWRITE);
        boolean isPlainWrite = exists
                && (create.mode() == SaveMode.APPEND
                        || change.options().get("replaceWhere").isPresent());
        return isPlainWrite
                ? written
                : new DeltaWrite.Prepared(
                        new Operation(
                                operation.name(),
                                operation.parameters(),
                                written.operation().metrics()),
                        written.actions());
    }

    private Metadata define(CreateTable create, @Nullable LogicalPlan rows, Metadata old) {
        TableClauses clauses = create.clauses();
        List<Field> fields = new ArrayList<>();
        if (rows == null) {
            for (ColumnDefinition column : Entries.collate(create.columns(), clauses.properties())) {
                if (column.defaultValue() != null) {
                    var _ = DefaultValues.check(column.defaultValue(), column, context.catalog());
                }
                fields.add(DeltaTables.field(column));
            }
        } else {
            List<ColumnDefinition> declared = StoredTables.columns(rows);
            for (Field field : SchemaMerge.asNewColumns(rows.schema()).fields()) {
                fields.add(Fields.withType(
                        field,
                        new DeclaredType(
                                field.type(), declared.get(fields.size()).type().lengths())));
            }
        }
        Map<String, String> properties =
                DeltaWrite.newProperties(clauses.options(), clauses.properties(), context.settings());
        for (TableProperty<?> kept : DeltaTables.LASTING_PROPERTIES) {
            if (kept.isSet(old)) {
                properties.putIfAbsent(kept.key(), old.properties().get(kept.key()));
            }
        }
        return old.withSchema(new StructType(fields))
                .withPartitionColumns(clauses.arrangement().partitionBy())
                .withDescription(clauses.comment())
                .withProperties(properties);
    }

    /// What the statement says of a table that is there already must be true.
    private void requireSame(Metadata asked, CreateTable create, TableChange change) {
        Metadata found = change.metadata();
        String place = "The Delta table at " + change.transaction().log().table();
        Map<String, String> properties = new HashMap<>(found.properties());
        properties.putAll(Protocols.asProperties(change.transaction().protocol()));
        if (!create.columns().isEmpty()
                && !asked.schema().simpleName().equalsIgnoreCase(found.schema().simpleName())) {
            throw analysis(
                    "DELTA_CREATE_TABLE_SCHEME_MISMATCH",
                    place + " is " + found.schema().simpleName() + ". Leave out the columns, or use REPLACE TABLE.");
        } else if (!(create.columns().isEmpty() && asked.partitionColumns().isEmpty())
                && !asked.partitionColumns().stream()
                        .map(found::position)
                        .toList()
                        .equals(found.partitionFields())) {
            throw analysis(
                    "DELTA_CREATE_TABLE_WITH_DIFFERENT_PARTITIONING",
                    place + " is partitioned by " + found.partitionColumns() + ".");
        } else if (!properties
                .entrySet()
                .containsAll(TableProperty.validate(create.clauses().properties(), context.settings())
                        .entrySet())) {
            throw analysis(
                    "DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY",
                    place + " has other properties. Leave them out, and use ALTER TABLE to change them.");
        }
    }
}
