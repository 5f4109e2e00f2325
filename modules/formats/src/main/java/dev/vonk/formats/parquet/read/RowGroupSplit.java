package dev.vonk.formats.parquet.read;

import dev.vonk.data.type.StructType;
import dev.vonk.formats.cache.ColumnCache;
import dev.vonk.formats.cache.ColumnSource;
import dev.vonk.formats.cache.SourceReader;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;

/// One row group of a file. Its reader finds the footer again, which is a look-up in the process that planned the
/// scan.
///
/// @param wanted which of its rows
public record RowGroupSplit(
        DataFile file,
        int rowGroup,
        long firstRow,
        long rows,
        ColumnSource.Range wanted,
        StructType schema,
        ReadOptions options,
        boolean cached)
        implements Split {
    private static final long FEWEST_ZONES = 8;

    @Override
    public long estimatedRows() {
        return wanted.end() - wanted.start();
    }

    /// A part of a remote row group would fetch all of it.
    @Override
    public boolean isDivisible() {
        return file.location().isLocal();
    }

    @Override
    public Split part(double from, double to) {
        return new RowGroupSplit(
                file,
                rowGroup,
                firstRow,
                rows,
                new ColumnSource.Range(rowAt(from), rowAt(to)),
                schema,
                options,
                cached);
    }

    /// Parts meet where the cache's zones do, unless there are too few of those to share out.
    private long rowAt(double fraction) {
        int step = estimatedRows() < FEWEST_ZONES * SourceReader.ZONE_ROWS ? 1 : SourceReader.ZONE_ROWS;
        return fraction == 1 ? wanted.end() : wanted.start() + (long) (fraction * estimatedRows()) / step * step;
    }

    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        return new SourceReader(new RowGroupSource(this), pruner, batchSize, cached ? ColumnCache.PROCESS : null);
    }
}
