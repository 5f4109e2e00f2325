package dev.vonk.formats.parquet;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.util.List;
import java.util.Map;

/// Reads Parquet files.
public final class ParquetFormat implements FileFormat {
    public ParquetFormat(Map<String, String> options, Settings settings) {}

    @Override
    public StructType schema(DataFile file) {
        throw VonkException.unsupported("reading Parquet");
    }

    @Override
    public long rows(DataFile file) {
        throw VonkException.unsupported("reading Parquet");
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        throw VonkException.unsupported("reading Parquet");
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        throw VonkException.unsupported("reading Parquet");
    }
}
