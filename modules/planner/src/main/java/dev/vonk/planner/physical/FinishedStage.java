package dev.vonk.planner.physical;

import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.Replanner;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a stage that has run, as a table in the plan that is made for the rest of the query.
record FinishedStage(StructType schema, Replanner.FinishedSide side) implements Table {
    /// The stage that `plan` reads, if it does nothing else.
    static @Nullable FinishedStage in(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Scan scan && scan.table() instanceof FinishedStage stage ? stage : null;
    }

    /// Reads the rows with no regard to how they were partitioned.
    ShuffleRead read() {
        return new ShuffleRead(
                side.read().shuffle(), new Partitioning.Any(), side.read().types());
    }

    @Override
    public String name() {
        return "stage " + side.read().shuffle();
    }

    @Override
    public long estimatedRows() {
        return side.rows();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        throw new IllegalStateException("a finished stage is read as a shuffle");
    }
}
