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

    record AddColumns(List<ColumnDefinition> columns) implements Alteration {}

    record ChangeColumns(List<ColumnChange> changes) implements Alteration {}

    /// What is null stays as it is. An empty `defaultValue` drops the default.
    record ColumnChange(
            List<String> column,
            @Nullable DeclaredType type,
            @Nullable String comment,
            @Nullable String defaultValue) {}

    /// Something that a table of plain files cannot do, since the files would have to be rewritten.
    record Restructure(String operation) implements Alteration {}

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
