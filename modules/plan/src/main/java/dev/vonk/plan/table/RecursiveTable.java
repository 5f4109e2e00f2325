package dev.vonk.plan.table;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import java.util.List;
import java.util.stream.IntStream;

/// The rows of a recursive CTE: those of `anchor`, and then those of `step` again and again, until it gives none. The
/// engine computes them before it plans the query that reads them.
///
/// @param previous the table that stands, in `step`, for the rows of the round before. It is known by its identity.
/// @param levelLimit the most rounds that may give rows, or -1
/// @param rowLimit the most rows for a query that sets no limit of its own, or -1
public record RecursiveTable(
        String name, LogicalPlan anchor, LogicalPlan step, Table previous, int levelLimit, int rowLimit)
        implements Table {
    /// Nothing is known before the rounds have run.
    private static final long GUESSED_ROWS = 1000;

    @Override
    public StructType schema() {
        List<Field> first = anchor.schema().fields();
        List<Field> later = step.schema().fields();
        return new StructType(IntStream.range(0, first.size())
                .mapToObj(i -> new Field(
                        first.get(i).name(),
                        first.get(i).type(),
                        first.get(i).nullable() || later.get(i).nullable()))
                .toList());
    }

    @Override
    public TableDescription describe() {
        return new TableDescription("UnionLoop", name, schema());
    }

    @Override
    public long estimatedRows() {
        return GUESSED_ROWS;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        throw new IllegalStateException("The recursion of " + name + " has not been run");
    }
}
