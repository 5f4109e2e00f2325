package dev.vonk.delta.scan;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.formats.file.PartitionSplit;
import dev.vonk.formats.file.PartitionValues;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/// A part of a file, less its deleted rows, and with one more field for each row's index in the file.
public record LiveRowsSplit(
        Split ofFile, Location table, @Nullable DeletionVector deleted, int indexField) implements Split {
    @Override
    public long estimatedRows() {
        return ofFile.estimatedRows();
    }

    @Override
    public boolean isDivisible() {
        return ofFile.isDivisible();
    }

    @Override
    public Split part(double from, double to) {
        return new LiveRowsSplit(ofFile.part(from, to), table, deleted, indexField);
    }

    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        RoaringBitmap rows = deleted == null ? new RoaringBitmap() : DeletedRows.read(table, deleted);
        return new Reader(
                ofFile.open(forFile(pruner, indexField), batchSize), rows.getIntIterator(), indexField, batchSize);
    }

    /// A file knows nothing of the index, so its reader must not be asked about that.
    static Pruner forFile(Pruner pruner, int indexField) {
        List<Integer> sources = IntStream.rangeClosed(0, indexField)
                .mapToObj(field -> field < indexField ? field : PartitionValues.ROW_INDEX)
                .toList();
        return new PartitionValues(new StructType(List.of()), sources, List.of()).forFiles(pruner);
    }

    private static final class Reader implements SplitReader {
        private final SplitReader file;
        private final PeekableIntIterator deleted;
        private final int indexField;
        private final int[] kept;

        /// Which rows of the file's current run are this reader's.
        private Selection live = Selection.all(0);

        Reader(SplitReader file, PeekableIntIterator deleted, int indexField, int batchSize) {
            this.file = file;
            this.deleted = deleted;
            this.indexField = indexField;
            this.kept = new int[batchSize];
        }

        @Override
        public int next() {
            for (int run; (run = file.next()) > 0; ) {
                long first = file.firstRow();
                deleted.advanceIfNeeded((int) first);
                int count = 0;
                for (int row = 0; row < run; row++) {
                    long gap = deleted.hasNext() ? Integer.toUnsignedLong(deleted.peekNext()) - first : run;
                    for (long end = Math.min(gap, run); row < end; row++) {
                        kept[count++] = row;
                    }
                    if (gap < run) {
                        deleted.next();
                    }
                }
                if (count > 0) {
                    live = new Selection(kept, count);
                    return count;
                }
            }
            return 0;
        }

        @Override
        public Vector column(int field, Selection rows, Scratch scratch) {
            Selection inFile = live.narrow(rows, scratch);
            return field == indexField
                    ? PartitionSplit.rowIndexes(file.firstRow(), inFile, scratch)
                    : file.column(field, inFile, scratch);
        }

        @Override
        public @Nullable Selection select(int field, IntegerFilter filter, Selection rows, Scratch scratch) {
            return field == indexField ? null : file.select(field, filter, live.narrow(rows, scratch), scratch);
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
