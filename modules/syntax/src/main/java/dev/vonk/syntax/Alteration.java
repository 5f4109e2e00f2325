package dev.vonk.syntax;

import dev.vonk.data.type.DeclaredType;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What an ALTER command changes.
public sealed interface Alteration {
    /// What a database has too.
    sealed interface OfDatabase extends Alteration {}

    sealed interface OfPartitions extends Alteration {}

    record SetProperties(Map<String, String> properties) implements OfDatabase {}

    record UnsetProperties(List<String> keys) implements OfDatabase {}

    record SetComment(@Nullable String comment) implements OfDatabase {}

    record SetLocation(String location) implements OfDatabase {}

    record Rename(List<String> name) implements Alteration {}

    record SetOptions(Map<String, String> options) implements Alteration {}

    record SetClustering(List<String> columns) implements Alteration {}

    record AddColumns(List<NewColumn> columns) implements Alteration {}

    /// @param parent the struct that gets the field, or nothing for a column of the table
    record NewColumn(
            List<String> parent,
            ColumnDefinition definition,
            @Nullable Position position) {}

    /// `AFTER` a column, or with none `FIRST`.
    record Position(@Nullable String after) {}

    record ChangeColumns(List<ColumnChange> changes) implements Alteration {}

    /// What is null stays as it is. An empty `defaultValue` drops the default.
    record ColumnChange(
            List<String> column,
            @Nullable DeclaredType type,
            @Nullable String comment,
            @Nullable String defaultValue,
            @Nullable Boolean nullable,
            @Nullable Position position) {}

    /// What a table of plain files cannot do.
    sealed interface Restructure extends Alteration {
        default String operation() {
            return switch (this) {
                case RenameColumn _ -> "RENAME COLUMN";
                case DropColumns _ -> "DROP COLUMN";
                case ReplaceColumns _ -> "REPLACE COLUMNS";
                case AddConstraint _, DropConstraint _ -> "constraints";
            };
        }
    }

    record RenameColumn(List<String> column, String name) implements Restructure {}

    record DropColumns(List<List<String>> columns, boolean ifExists) implements Restructure {}

    record ReplaceColumns(List<ColumnDefinition> columns) implements Restructure {}

    record AddConstraint(String name, String sql) implements Restructure {}

    record DropConstraint(String name, boolean ifExists) implements Restructure {}

    record SetQuery(String sql, Relation query) implements Alteration {}

    record SetBinding(SchemaBinding binding) implements Alteration {}

    record AddPartitions(List<LocatedPartition> partitions, boolean ifNotExists) implements OfPartitions {}

    record LocatedPartition(
            List<PartitionValue> partition, @Nullable String location) {}

    record DropPartitions(List<List<PartitionValue>> partitions, boolean ifExists) implements OfPartitions {}

    record RenamePartition(List<PartitionValue> from, List<PartitionValue> to) implements OfPartitions {}

    record SetPartitionLocation(List<PartitionValue> partition, String location) implements OfPartitions {}

    /// Adds the partitions whose folders have appeared, drops those whose folders have gone, or both.
    record RecoverPartitions(boolean add, boolean drop) implements OfPartitions {}
}
