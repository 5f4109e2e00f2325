package dev.vonk.formats.orc.bridge;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.orc.OrcFormat;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.RecordReaderImpl;
import org.jspecify.annotations.Nullable;

/// Reads the wanted columns of some stripes, and passes over the row groups that the scan's filters rule out.
final class StripeReader implements SplitReader {
    private final OpenOrcFile file;
    private final StructType schema;
    private final RecordReaderImpl rows;
    private final VectorizedRowBatch batch;
    private final FromOrc.Column[] columns;
    private final Deque<Range> wanted = new ArrayDeque<>();
    private long firstRow;
    private long nextRow;

    /// Rows, counted from the start of the file.
    private record Range(long start, long end) {}

    StripeReader(OpenOrcFile file, OrcFormat.Stripes split, Pruner pruner, int batchSize) throws IOException {
        this.file = file;
        schema = split.schema();
        FromOrc conversion = new FromOrc(file);
        FromOrc.Rows shape = conversion.rows(schema, pruner::reads);
        columns = shape.columns();
        List<StripeInformation> all = file.reader.getStripes();
        List<StripeInformation> stripes = all.subList(split.first(), split.end());
        long start = stripes.getFirst().getOffset();
        rows = (RecordReaderImpl) file.reader.rows(file.reader
                .options()
                .range(start, stripes.getLast().getOffset() + 1 - start)
                .schema(shape.description())
                .include(shape.included())
                .forcePositionalEvolution(true)
                .positionalEvolutionLevel(Integer.MAX_VALUE));
        // The library's conversions between types want its older form of decimals.
        batch = shape.description()
                .createRowBatch(
                        conversion.convertsTypes()
                                ? TypeDescription.RowBatchVersion.ORIGINAL
                                : TypeDescription.RowBatchVersion.USE_DECIMAL64,
                        batchSize);
        nextRow = all.subList(0, split.first()).stream()
                .mapToLong(StripeInformation::getNumberOfRows)
                .sum();
        long row = nextRow;
        for (int stripe = 0; stripe < stripes.size(); stripe++) {
            chooseRowGroups(stripe, stripes.get(stripe), row, pruner);
            row += stripes.get(stripe).getNumberOfRows();
        }
    }

    @Override
    public int next() {
        return file.reading(() -> {
            while (!wanted.isEmpty() && wanted.getFirst().end() <= nextRow) {
                wanted.removeFirst();
            }
            if (wanted.isEmpty()) {
                file.input.checkUnchanged();
                return 0;
            } else if (wanted.getFirst().start() > nextRow) {
                nextRow = wanted.getFirst().start();
                rows.seekToRow(nextRow);
            }
            Damage.check(rows.nextBatch(batch), "it has fewer rows than its footer says");
            firstRow = nextRow;
            nextRow += batch.size;
            return batch.size;
        });
    }

    @Override
    public long firstRow() {
        return firstRow;
    }

    @Override
    public Vector column(int field, Selection selected, Scratch scratch) {
        return file.reading(
                () -> columns[field].of(batch.cols, batch.size, scratch).take(selected, scratch));
    }

    @Override
    public void close() {
        try (file) {
            var _ = file.reading(() -> {
                rows.close();
                return true;
            });
        }
    }

    private void chooseRowGroups(int position, StripeInformation stripe, long start, Pruner pruner) throws IOException {
        long count = stripe.getNumberOfRows();
        int stride = file.reader.getRowIndexStride();
        if (pruner.fields().isEmpty() || stride <= 0 || count <= stride || stripe.getIndexLength() == 0) {
            wanted.add(new Range(start, start + count));
            return;
        }
        OrcProto.RowIndex[] indexes = rows.readRowIndex(position, null, null).getRowGroupIndex();
        for (long done = 0; done < count; done += stride) {
            int group = Math.toIntExact(done / stride);
            long size = Math.min(stride, count - done);
            if (file.mayMatch(pruner, schema, size, id -> statistics(indexes[id], group, id))) {
                wanted.add(new Range(start + done, start + done + size));
            } else {
                pruner.count(Metric.ROW_GROUPS_PRUNED, 1);
            }
        }
    }

    private org.apache.orc.@Nullable ColumnStatistics statistics(OrcProto.@Nullable RowIndex index, int group, int id) {
        boolean proleptic = file.reader.writerUsedProlepticGregorian();
        return index == null
                ? null
                : ColumnStatisticsImpl.deserialize(
                        file.reader.getSchema().findSubtype(id),
                        index.getEntry(group).getStatistics(),
                        proleptic,
                        proleptic);
    }
}
