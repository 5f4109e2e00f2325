package dev.vonk.plan.table;

import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.KeptRows;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The rows of a cached DataFrame, a checkpoint or a recursion.
public record KeptTable(StructType schema, KeptRows rows) implements Table {
    @Override
    public String name() {
        return "kept rows";
    }

    @Override
    public String scanName() {
        return "InMemoryTableScan";
    }

    @Override
    public long estimatedRows() {
        return IntStream.range(0, rows.partitions()).mapToLong(rows::rows).sum();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        return IntStream.range(0, rows.partitions())
                .<Split>mapToObj(number -> new Partition(this, number))
                .toList();
    }

    /// It refers to this process, so what is sent to another is its [#copy].
    public record Partition(KeptTable table, int number) implements Split {
        @Override
        public long estimatedRows() {
            return table.rows.rows(number);
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            Stream<Batch> batches = table.rows.read(number);
            return new BatchesReader(batches.iterator(), batchSize, batches::close);
        }

        public MemoryTable.Rows copy() {
            BatchBuilder all = new BatchBuilder(table.schema.types(), 0);
            try (Stream<Batch> batches = table.rows.read(number)) {
                batches.forEach(all::append);
            }
            return new MemoryTable.Rows(all.build());
        }
    }
}
