package dev.vonk.delta.scan;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Json;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Parquet files as a Delta table has them: less their deleted rows.
///
/// @param indexed whether the schema's last field is no column of the files, but each row's index
public record DeltaFiles(ParquetFormat parquet, Location table, boolean indexed) implements FileFormat {
    /// A data file never changes, but its deletion vector does, so that is its version here.
    static DataFile of(Location table, AddFile file) {
        Json vector = ActionJson.write(file.deletionVector());
        return new DataFile(
                FilePaths.resolve(table, file.path()),
                Math.max(1, file.size()),
                file.modificationTime(),
                vector == null ? "" : vector.toString());
    }

    @Override
    public StructType schema(DataFile file) {
        return parquet.schema(stored(file));
    }

    @Override
    public long rows(DataFile file) {
        DeletionVector deleted = deleted(file);
        return parquet.rows(stored(file)) - (deleted == null ? 0 : deleted.cardinality());
    }

    @Override
    public boolean isColumnar() {
        return true;
    }

    @Override
    public ColumnStatistics exactStatistics(DataFile file, Field field) {
        return deleted(file) == null ? parquet.exactStatistics(stored(file), field) : ColumnStatistics.UNKNOWN;
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return parquet.statistics(stored(file), field);
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        DeletionVector deleted = deleted(file);
        int count = schema.fields().size() - (indexed ? 1 : 0);
        List<Split> splits = parquet.splits(
                stored(file),
                indexed ? new StructType(schema.fields().subList(0, count)) : schema,
                LiveRowsSplit.forFile(pruner, count));
        return deleted == null && !indexed
                ? splits
                : splits.stream()
                        .<Split>map(split -> new LiveRowsSplit(split, table, deleted, count))
                        .toList();
    }

    private static @Nullable DeletionVector deleted(DataFile file) {
        return file.version().isEmpty() ? null : ActionJson.deletionVector(Json.parse(file.version()));
    }

    /// A look at a local file is cheap, and keeps caches from answering for one that VACUUM has deleted.
    private static DataFile stored(DataFile file) {
        return file.location().isLocal()
                ? DataFile.at(file.location())
                : new DataFile(file.location(), file.size(), file.modifiedMillis(), "");
    }
}
