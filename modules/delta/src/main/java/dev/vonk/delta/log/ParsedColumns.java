package dev.vonk.delta.log;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.PartitionStrings;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The members `stats_parsed` and `partitionValues_parsed` of a checkpoint, for a table that asks for them.
///
/// @param data the columns of the files, and `partitions` the others, under their physical names
record ParsedColumns(StructType data, StructType partitions) {
    /// A value that needs no conversion from JSON.
    record Typed(@Nullable Object value) {}

    static ParsedColumns of(Metadata metadata) {
        List<Field> all = Fields.withoutInternalNotes(ColumnMapping.of(metadata).physical(metadata.schema()))
                .fields();
        List<Field> partitions =
                metadata.partitionFields().stream().map(all::get).toList();
        return new ParsedColumns(
                new StructType(all.stream()
                        .filter(field -> !partitions.contains(field))
                        .toList()),
                new StructType(partitions));
    }

    List<Field> fields() {
        StructType bounds = leaves(data, type -> FileStatistics.hasBounds(type) ? type : SimpleType.NULL);
        StructType statistics = CheckpointSchema.struct(
                "numRecords",
                SimpleType.LONG,
                "minValues",
                bounds,
                "maxValues",
                bounds,
                "nullCount",
                leaves(data, _ -> SimpleType.LONG),
                "tightBounds",
                SimpleType.BOOLEAN);
        return leaves(
                        CheckpointSchema.struct("stats_parsed", statistics, "partitionValues_parsed", partitions),
                        type -> type)
                .fields();
    }

    void addTo(Json row, AddFile file) {
        Json values = new Json();
        partitions
                .fields()
                .forEach(column -> values.set(
                        column.name(),
                        new Typed(PartitionStrings.parse(
                                column, file.partitionValues().get(column.name()), ZoneId.systemDefault()))));
        row.set("stats_parsed", file.statistics().parsed()).set("partitionValues_parsed", values);
    }

    /// Leaves out the leaves that become VOID, and the structs that are then empty.
    private static StructType leaves(StructType struct, UnaryOperator<DataType> change) {
        return new StructType(struct.fields().stream()
                .map(field -> Fields.withType(
                        field,
                        field.type() instanceof StructType inner ? leaves(inner, change) : change.apply(field.type())))
                .filter(field ->
                        field.type() != SimpleType.NULL && !field.type().equals(new StructType(List.of())))
                .toList());
    }
}
