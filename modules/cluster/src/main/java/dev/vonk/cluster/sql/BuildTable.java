package dev.vonk.cluster.sql;

import dev.vonk.cluster.carrier.Assignment;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metric;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.HashMap;
import java.util.Map;

/// Has an executor build a join's table ahead of the stage that probes it, for the sake of its runtime filters.
record BuildTable(PhysicalPlan.HashJoin join, Table table, Table.Wanted wanted, Settings settings)
        implements Assignment {
    /// The task that gets this reports the filters.
    static final byte[] TELLING = {1};

    record Report(Map<Integer, RuntimeFilter> filters, Map<Metric, Long> metrics) {}

    @Override
    public byte[] run(byte[] own, TaskHost host, Wire wire) {
        SharedTables.keepOnly(wanted);
        SharedTables.Built built = SharedTables.use(table.id());
        try {
            Map<Metric, Long> metrics = new HashMap<>();
            BuildSide side = Optimizations.of(settings)
                    .call(() -> built.get(join, table, new Workplace(settings, host), metrics));
            return Wire.encodePlain(new Report(own.length > 0 ? side.runtimeFilters() : Map.of(), metrics));
        } finally {
            SharedTables.leave(built);
        }
    }
}
