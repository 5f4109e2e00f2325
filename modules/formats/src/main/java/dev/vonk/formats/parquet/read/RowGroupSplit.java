package dev.vonk.formats.parquet.read;

import dev.vonk.data.type.StructType;
import dev.vonk.formats.cache.ColumnCache;
import dev.vonk.formats.cache.SourceReader;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;

/// One row group of a file. Its reader finds the footer again, which is a look-up in the process that planned the
/// scan.
public record RowGroupSplit(
        DataFile file,
        int rowGroup,
        long firstRow,
        long estimatedRows,
        StructType schema,
        ReadOptions options,
        boolean cached)
        implements Split {
    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        return new SourceReader(new RowGroupSource(this), pruner, batchSize, cached ? ColumnCache.PROCESS : null);
    }
}
