package dev.vonk.plan.table;

import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import java.util.List;

/// Rows held in memory: `VALUES`, `createDataFrame` and the results of commands. Each batch is a partition.
/// `isLocal` tells rows that came with the query from those that a query computed, such as a command's.
public record MemoryTable(StructType schema, List<Batch> batches, boolean isLocal) implements Table {
    /// What a SELECT with no FROM reads.
    public static final MemoryTable ONE_ROW =
            new MemoryTable(new StructType(List.of()), List.of(new Batch(List.of(), 1)));

    public MemoryTable(StructType schema, List<Batch> batches) {
        this(schema, batches, false);
    }

    @Override
    public String name() {
        return "local rows";
    }

    @Override
    public TableDescription describe() {
        if (equals(ONE_ROW)) {
            return new TableDescription("Scan", "OneRowRelation", schema);
        }
        return new TableDescription(isLocal || batches.isEmpty() ? "LocalTableScan" : "InMemoryTableScan", "", schema);
    }

    @Override
    public long estimatedRows() {
        return batches.stream().mapToLong(Batch::size).sum();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        return batches.stream().<Split>map(Rows::new).toList();
    }

    /// By value, since a client sends the rows again with each plan that is built on them.
    @Override
    public boolean equals(Object other) {
        return other instanceof MemoryTable that
                && isLocal == that.isLocal
                && schema.types().equals(that.schema.types())
                && Batch.sameRows(schema.types(), batches, that.batches);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(estimatedRows());
    }

    public record Rows(Batch batch) implements Split {
        @Override
        public long estimatedRows() {
            return batch.size();
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new BatchesReader(List.of(batch).iterator(), batchSize);
        }
    }
}
