package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Steps through the rows of a [ColumnSource] that pruning leaves. A field is looked at when it is first asked for.
public final class SourceReader implements SplitReader {
    /// For each column, the rows that were not decoded from the file.
    public static final Metric CACHED_VALUES = Metric.count("values read from the cache");
    public static final Metric ROWS_PRUNED_BY_ZONES = Metric.count("rows pruned by cached zones");

    public static final int ZONE_ROWS = Zone.ROWS;

    /// Far beyond any real source. The count may be damaged, and must not size an array.
    private static final long MOST_CACHED_ROWS = 1L << 28;

    private final ColumnSource source;
    private final Pruner pruner;
    private final int batchSize;
    private final int scan;
    private final @Nullable ColumnCache cache;
    private final @Nullable FieldReader[] fields;
    private @Nullable Iterator<ColumnSource.Range> ranges;
    private long runStart;
    private int runLength;
    private long rangeEnd;
    /// The rows before this one need no more pruning.
    private long zoneEnd;
    private long cachedValues;
    private long prunedRows;

    /// @param cache null to read everything from the file
    public SourceReader(ColumnSource source, Pruner pruner, int batchSize, @Nullable ColumnCache cache) {
        this.source = source;
        this.pruner = pruner;
        this.batchSize = batchSize;
        scan = cache == null ? 0 : pruner.fingerprint();
        this.cache = source.rows() > MOST_CACHED_ROWS ? null : cache;
        fields = new FieldReader[source.schema().fields().size()];
    }

    @Override
    public int next() {
        if (ranges == null) {
            ranges = source.ranges(
                            pruner,
                            field -> cache != null && field(field).column().isComplete())
                    .iterator();
        }
        runStart += runLength;
        runLength = 0;
        while (true) {
            if (runStart >= rangeEnd) {
                if (!ranges.hasNext()) {
                    source.checkUnchanged();
                    return 0;
                }
                ColumnSource.Range range = ranges.next();
                runStart = range.start();
                rangeEnd = range.end();
                zoneEnd = cache == null ? rangeEnd : runStart;
            }
            if (runStart < zoneEnd || enterZone()) {
                long longest = cache == null ? batchSize : Math.min(batchSize, Codes.STRIPE - runStart % Codes.STRIPE);
                runLength = (int) Math.min(longest, zoneEnd - runStart);
                return runLength;
            }
        }
    }

    /// Moves past the zone instead if no row of it can match.
    private boolean enterZone() {
        int index = (int) (runStart / Zone.ROWS);
        zoneEnd = Math.min(rangeEnd, (index + 1L) * Zone.ROWS);
        if (pruner.fields().isEmpty() || pruner.mayMatch(field -> statistics(field, index))) {
            return true;
        }
        prunedRows += zoneEnd - runStart;
        runStart = zoneEnd;
        return false;
    }

    private ColumnStatistics statistics(int field, int index) {
        Zone zone = field(field).column().zones[index];
        return zone == null ? ColumnStatistics.UNKNOWN : zone.statistics();
    }

    @Override
    public long firstRow() {
        return source.firstRow() + runStart;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        Zone zone = cache == null ? null : field(field).zone(runStart, scratch);
        if (zone == null) {
            return source.read(field, runStart, rows, scratch);
        }
        cachedValues += rows.count();
        return zone.read((int) (runStart % Zone.ROWS), rows, scratch);
    }

    @Override
    public @Nullable Selection select(int field, IntegerFilter filter, Selection rows, Scratch scratch) {
        if (cache != null && field(field).zone(runStart, scratch) instanceof IntegerZone zone) {
            cachedValues += rows.count();
            return zone.select(filter, (int) (runStart % Zone.ROWS), rows, scratch);
        }
        return source.select(field, runStart, filter, rows, scratch);
    }

    private FieldReader field(int field) {
        FieldReader reader = fields[field];
        if (reader == null) {
            reader = fields[field] = new FieldReader(source, field, Objects.requireNonNull(cache), scan);
        }
        return reader;
    }

    @Override
    public void close() {
        pruner.count(CACHED_VALUES, cachedValues);
        pruner.count(ROWS_PRUNED_BY_ZONES, prunedRows);
        source.close();
    }
}
