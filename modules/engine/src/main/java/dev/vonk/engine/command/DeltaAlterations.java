package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.delta.Constraints;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.Alteration.AddConstraint;
import dev.vonk.syntax.Alteration.DropConstraint;
import dev.vonk.syntax.Alteration.OfPartitions;
import dev.vonk.syntax.Alteration.RecoverPartitions;
import dev.vonk.syntax.Alteration.Rename;
import dev.vonk.syntax.Alteration.SetBinding;
import dev.vonk.syntax.Alteration.SetClustering;
import dev.vonk.syntax.Alteration.SetComment;
import dev.vonk.syntax.Alteration.SetLocation;
import dev.vonk.syntax.Alteration.SetOptions;
import dev.vonk.syntax.Alteration.SetProperties;
import dev.vonk.syntax.Alteration.SetQuery;
import dev.vonk.syntax.Alteration.UnsetProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// ALTER TABLE, for a Delta table.
record DeltaAlterations(CommandContext context, Entry table) {
    /// Returns false for what only the catalog has to know: a new name or location.
    boolean alter(Alteration alteration) {
        return switch (alteration) {
            case Rename _, SetLocation _ -> {
                if (DeltaTables.isPath(table)) {
                    throw DeltaCommands.senseless(
                            "RENAME or SET LOCATION", table, "It is known by its path alone, so move its folder");
                } else if (alteration instanceof SetLocation(String location)) {
                    Location database = Entries.databaseFolder(table.name(), context.catalog());
                    var _ = DeltaLog.at(Entries.location(location, database, context.catalog())
                                    .with(table.storage().options(), context.settings()))
                            .snapshot();
                }
                yield false;
            }
            case SetQuery _, SetBinding _ -> false;
            case RecoverPartitions _ ->
                throw DeltaCommands.senseless(
                        "RECOVER PARTITIONS", table, "Its log names all its files: add others with INSERT");
            case OfPartitions _ ->
                throw analysis(
                        "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED",
                        "The partitions of the Delta table " + table.name().quoted()
                                + " come and go with its rows. Add them with INSERT, remove them with DELETE, and rename them with UPDATE.");
            case SetOptions _ -> throw DeltaCommands.senseless("SET SERDEPROPERTIES", table, "Use SET TBLPROPERTIES");
            default -> {
                commit(alteration);
                yield true;
            }
        };
    }

    private void commit(Alteration alteration) {
        try (TableChange change = TableChange.of(DeltaTables.log(table), Map.of(), context)) {
            String comment = change.metadata().description();
            var _ = change.commit(apply(alteration, change), List.of());
            if (!DeltaTables.isPath(table)
                    && !Objects.equals(comment, change.metadata().description())) {
                new DeltaCommands(context).saveDefinition(table, change.metadata());
            }
        }
    }

    private Operation apply(Alteration alteration, TableChange change) {
        Metadata metadata = change.metadata();
        Transaction transaction = change.transaction();
        return switch (alteration) {
            case SetComment(String comment) -> {
                transaction.updateMetadata(metadata.withDescription(comment));
                yield Operation.named("SET TBLPROPERTIES").with("properties", new Json().set("comment", comment));
            }
            case SetProperties(Map<String, String> given) -> {
                Map<String, String> properties = TableProperty.validate(given, context.settings());
                transaction.updateMetadata(withProperties(metadata, properties));
                yield Operation.named("SET TBLPROPERTIES").with("properties", properties);
            }
            case UnsetProperties(List<String> keys) -> {
                Map<String, @Nullable String> properties = new HashMap<>();
                keys.forEach(key -> properties.put(TableProperty.spelt(key), null));
                transaction.updateMetadata(withProperties(metadata, properties));
                yield Operation.named("UNSET TBLPROPERTIES")
                        .with("properties", keys)
                        .with("ifExists", true);
            }
            case AddConstraint add -> addConstraint(add, change);
            case DropConstraint(String name, boolean ifExists) -> {
                String key = TableProperty.spelt(TableProperty.CONSTRAINT + name);
                String sql = metadata.properties().get(key);
                if (sql == null && !ifExists) {
                    throw analysis(
                            "DELTA_CONSTRAINT_DOES_NOT_EXIST",
                            table.name().quoted() + " has no constraint " + quote(name) + ".");
                }
                transaction.updateMetadata(metadata.withProperty(key, null));
                yield Operation.named("DROP CONSTRAINT")
                        .with("name", name)
                        .with("expr", sql)
                        .with("existed", sql != null);
            }
            case SetClustering(List<String> columns) -> {
                if (!metadata.partitionColumns().isEmpty()) {
                    throw analysis(
                            "DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED",
                            table.name().quoted() + " is partitioned, so it cannot be clustered too.");
                }
                transaction.clusterBy(columns);
                yield Operation.named("CLUSTER BY")
                        .with("oldClusteringColumns", String.join(",", Clustering.names(transaction.snapshot())))
                        .with("newClusteringColumns", String.join(",", columns));
            }
            default -> new DeltaColumns(change).apply(alteration);
        };
    }

    /// A null value removes the property. The comment counts as one here.
    private static Metadata withProperties(Metadata metadata, Map<String, ? extends @Nullable String> properties) {
        Metadata changed = metadata;
        for (String key : properties.keySet()) {
            if (key.startsWith(TableProperty.CONSTRAINT) && properties.get(key) != null) {
                throw analysis(
                        "DELTA_ADD_CONSTRAINTS",
                        "Add a constraint with ALTER TABLE ... ADD CONSTRAINT, which checks the rows.");
            } else if (key.equals(TableProperty.MAX_COLUMN_ID.key())) {
                throw analysis("DELTA_CANNOT_MODIFY_TABLE_PROPERTY", "The table keeps " + key + " itself.");
            }
            changed = key.equals("comment")
                    ? changed.withDescription(properties.get(key))
                    : changed.withProperty(key, properties.get(key));
        }
        return changed;
    }

    private Operation addConstraint(AddConstraint add, TableChange change) {
        Metadata metadata = change.metadata();
        String key = TableProperty.spelt(TableProperty.CONSTRAINT + add.name());
        if (metadata.properties().containsKey(key)) {
            throw analysis(
                    "DELTA_CONSTRAINT_ALREADY_EXISTS",
                    "The constraint " + quote(add.name()) + " exists already, as "
                            + metadata.properties().get(key) + ". Drop it first.");
        }
        LogicalPlan rows = change.scan(change.transaction().readAllFiles(), false);
        Expression violates =
                RowExpressions.notTrue(new Constraints(metadata, context).condition(add.sql(), rows.output()));
        if (change.anyMatch(rows, violates)) {
            throw analysis(
                    "DELTA_NEW_CHECK_CONSTRAINT_VIOLATION",
                    table.name().quoted() + " has rows for which " + add.sql() + " is not true.");
        }
        change.transaction().updateMetadata(metadata.withProperty(key, add.sql()));
        return Operation.named("ADD CONSTRAINT").with("name", add.name()).with("expr", add.sql());
    }
}
