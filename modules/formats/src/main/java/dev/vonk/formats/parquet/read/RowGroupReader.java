package dev.vonk.formats.parquet.read;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.Node;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Steps through the rows of a row group that pruning leaves. A column's reader is made when it is first asked for.
final class RowGroupReader implements SplitReader {
    /// A larger dictionary seldom rules a row group out, and takes long to ask about.
    private static final int SMALL_DICTIONARY_BYTES = 32 << 10;

    private final RowGroupSplit split;
    private final Pruner pruner;
    private final int batchSize;
    private final FileColumns columns;
    private final OpenFile file;
    private final @Nullable ColumnReader[] readers;
    private @Nullable Iterator<PageIndexes.Range> ranges;
    private long runStart;
    private int runLength;
    private long rangeEnd;

    RowGroupReader(RowGroupSplit split, Pruner pruner, int batchSize) {
        this.split = split;
        this.pruner = pruner;
        this.batchSize = batchSize;
        columns = new FileColumns(split.file().path(), Footer.of(split.file()), split.schema(), split.options());
        readers = new ColumnReader[split.schema().fields().size()];
        file = new OpenFile(split.file());
    }

    @Override
    public int next() {
        if (ranges == null) {
            ranges = prune().iterator();
        }
        runStart += runLength;
        if (runStart == rangeEnd) {
            if (!ranges.hasNext()) {
                file.checkUnchanged();
                runLength = 0;
                return 0;
            }
            PageIndexes.Range range = ranges.next();
            runStart = range.start();
            rangeEnd = range.end();
        }
        runLength = (int) Math.min(batchSize, rangeEnd - runStart);
        return runLength;
    }

    @Override
    public long firstRow() {
        return split.firstRow() + runStart;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        try {
            return reader(field).read(runStart, rows, scratch);
        } catch (RuntimeException e) {
            throw failure(", column `" + split.schema().fields().get(field).name() + "`", e);
        }
    }

    private List<PageIndexes.Range> prune() {
        try {
            if (!columns.mayMatch(split.rowGroup(), pruner)
                    || !pruner.fields().stream().allMatch(this::dictionaryMayMatch)) {
                pruner.count(Metric.ROW_GROUPS_PRUNED, 1);
                return List.of();
            }
            List<PageIndexes.Range> kept =
                    new PageIndexes(columns, split.rowGroup(), split.estimatedRows()).ranges(file, pruner);
            long keptRows = kept.stream()
                    .mapToLong(range -> range.end() - range.start())
                    .sum();
            pruner.count(Metric.ROWS_PRUNED_BY_PAGE_INDEXES, split.estimatedRows() - keptRows);
            return kept;
        } catch (RuntimeException e) {
            throw failure("", e);
        }
    }

    private boolean dictionaryMayMatch(int field) {
        LeafColumn column = columns.flat(field);
        if (column == null || !columns.isAllDictionary(split.rowGroup(), column)) {
            return true;
        }
        Pages pages = ((FlatReader) reader(field)).pages();
        return !pages.hasDictionaryWithin(SMALL_DICTIONARY_BYTES)
                || pruner.mayMatch(field, pages.dictionary().values());
    }

    private ColumnReader reader(int field) {
        ColumnReader reader = readers[field];
        if (reader == null) {
            DataType type = columns.type(field);
            reader = switch (columns.node(field)) {
                case null -> {
                    FlatVector nothing = ConstantVector.of(type, null, 1).value();
                    yield (_, rows, _) -> new ConstantVector(nothing, rows.count());
                }
                case Node.Leaf leaf -> new FlatReader(pages(columns.bind(leaf, type)), type);
                case Node nested -> new NestedReader(nested, type, columns, this::pages);
            };
            readers[field] = reader;
        }
        return reader;
    }

    private Pages pages(LeafColumn column) {
        return columns.pages(file, split.rowGroup(), column);
    }

    private VonkException failure(String column, RuntimeException cause) {
        file.checkUnchanged();
        String place = split.file().path() + " (row group " + split.rowGroup() + column + ")";
        return Damage.report("FAILED_READ_FILE.NO_HINT", place, cause);
    }

    @Override
    public void close() {
        for (ColumnReader reader : readers) {
            if (reader != null) {
                reader.close();
            }
        }
        file.close();
    }
}
