package dev.vonk.formats.file;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A part of a file in a partition's folder, with the partition's columns added.
public record PartitionSplit(Split ofFile, PartitionValues partition) implements Split {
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
        return new PartitionSplit(ofFile.part(from, to), partition);
    }

    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        // The runtime filters are new since planning, and may spare us opening the file.
        SplitReader file = partition.mayMatch(pruner) ? ofFile.open(partition.forFiles(pruner), batchSize) : null;
        return new Reader(file, partition);
    }

    /// The indexes in their file of some rows of a run that starts at `first`.
    public static LongVector rowIndexes(long first, Selection rows, Scratch scratch) {
        long[] indexes = scratch.longs(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            indexes[i] = first + rows.rows()[i];
        }
        return new LongVector(indexes, null, rows.count());
    }

    private static final class Reader implements SplitReader {
        private final @Nullable SplitReader file;
        private final PartitionValues partition;
        private final Map<Integer, FlatVector> constants = new HashMap<>();

        Reader(@Nullable SplitReader file, PartitionValues partition) {
            this.file = file;
            this.partition = partition;
        }

        @Override
        public int next() {
            return file == null ? 0 : file.next();
        }

        @Override
        public long firstRow() {
            return Objects.requireNonNull(file).firstRow();
        }

        @Override
        public Vector column(int field, Selection rows, Scratch scratch) {
            int source = partition.sources().get(field);
            if (source == PartitionValues.ROW_INDEX) {
                return rowIndexes(firstRow(), rows, scratch);
            }
            return file != null && source >= 0
                    ? file.column(source, rows, scratch)
                    : new ConstantVector(constants.computeIfAbsent(field, partition::vector), rows.count());
        }

        @Override
        public @Nullable Selection select(int field, IntegerFilter filter, Selection rows, Scratch scratch) {
            int source = partition.sources().get(field);
            return file != null && source >= 0 ? file.select(source, filter, rows, scratch) : null;
        }

        @Override
        public void close() {
            if (file != null) {
                file.close();
            }
        }
    }
}
