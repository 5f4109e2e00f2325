package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.Setting.StorePolicy;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// A PARTITION clause, checked against its table.
///
/// @param values by the position among the partition columns. A column that is given no value is not here.
record PartitionSpec(Entry table, Map<Integer, Value> values) {
    /// @param text as the catalog knows the value
    record Value(Literal constant, String text) {}

    static PartitionSpec of(List<PartitionValue> clause, Entry table, SessionCatalog catalog) {
        if (!clause.isEmpty()) {
            requirePartitioned(table, "NOT_A_PARTITIONED_TABLE");
        }
        ZoneId zone = catalog.settings().get(Setting.TIME_ZONE);
        ZoneId inFolders = TableFolders.zone(new FileOptions(table.storage().options(), catalog.settings()));
        StoreAssignment assignment =
                new StoreAssignment(StoreAssignment.Purpose.WRITE_BY_POSITION, StorePolicy.ANSI, zone);
        Map<Integer, Value> values = new HashMap<>();
        for (PartitionValue item : clause) {
            int position = Entries.find(table.partitionColumns(), item.column(), catalog);
            if (position < 0) {
                throw analysis(
                        "PARTITIONS_NOT_FOUND",
                        quote(item.column()) + " is not among the table's partition columns, "
                                + table.storage().partitionBy() + ".");
            } else if (item.value() != null) {
                ColumnDefinition column = table.partitionColumns().get(position);
                DataType type = column.type().type();
                Mode mode = new Mode(true, zone);
                // By way of a string, so that '1' suits an INT, 1 suits a STRING, and 1.5 is no INT.
                Expression text = Functions.cast(
                        DefaultValues.resolve(item.value(), catalog, catalog.settings()), StringType.STRING, mode);
                Object value = Bytes.of(TableFolders.NULL).equals(Evaluator.constant(text))
                        ? null
                        : Evaluator.constant(
                                assignment.bind(Functions.cast(text, type, mode), column.type(), column.name()));
                values.put(
                        position,
                        new Value(
                                new Literal(type, value),
                                TableFolders.text(new Field(column.name(), type, true), value, inFolders)));
            }
        }
        return new PartitionSpec(table, values);
    }

    static void requirePartitioned(Entry table, String condition) {
        if (table.partitionColumns().isEmpty()) {
            throw analysis(condition, table.name().quoted() + " is not partitioned.");
        }
    }

    boolean isWhole() {
        return values.size() == table.partitionColumns().size();
    }

    /// The texts of the first columns, as far as each has a value.
    List<String> leading() {
        return IntStream.iterate(0, values::containsKey, i -> i + 1)
                .mapToObj(i -> requireNonNull(values.get(i)).text())
                .toList();
    }

    /// For a command that is about exactly one partition.
    List<String> whole() {
        if (!isWhole()) {
            throw analysis(
                    "INVALID_PARTITION_OPERATION.PARTITION_SPEC_IS_INCOMPLETE",
                    "This command needs a value for each of " + table.storage().partitionBy() + ".");
        }
        return leading();
    }

    boolean matches(Partition partition) {
        return values.entrySet().stream()
                .allMatch(value -> partition
                        .values()
                        .get(value.getKey())
                        .equals(value.getValue().text()));
    }

    List<Partition> matching() {
        return table.storage().partitions().stream().filter(this::matches).toList();
    }

    /// The one partition that is meant, which must exist.
    Partition partition() {
        var _ = whole();
        return matching().stream().findFirst().orElseThrow(this::notFound);
    }

    VonkException notFound() {
        return analysis("PARTITIONS_NOT_FOUND", table.name().quoted() + " has no partition " + this + ".");
    }

    @Override
    public String toString() {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(value -> table.storage().partitionBy().get(value.getKey()) + "="
                                + value.getValue().text())
                        .collect(joining(", ", "[", "]"));
    }
}
