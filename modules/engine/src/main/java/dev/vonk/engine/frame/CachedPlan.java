package dev.vonk.engine.frame;

import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.List;

/// Stands for the cached rows of `plan` in a query that is only explained, and for which nothing may be computed.
public record CachedPlan(LogicalPlan plan, long estimatedRows) implements Table {
    @Override
    public String name() {
        return "cached rows";
    }

    @Override
    public StructType schema() {
        return plan.schema();
    }

    @Override
    public TableDescription describe() {
        return new TableDescription("InMemoryTableScan", "", schema());
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        throw new IllegalStateException("An explained query does not run");
    }
}
