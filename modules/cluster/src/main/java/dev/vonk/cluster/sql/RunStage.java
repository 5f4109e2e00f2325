package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.block.ShuffleOutput;
import dev.vonk.cluster.carrier.Assignment;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.wire.Additions;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metric;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.TaskMetrics;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.List;
import java.util.Map;

/// Has executors run [Bundle]s of a stage. Even a result stage writes blocks, which the driver then reads.
///
/// @param inputs the shuffles that it reads, by the numbers of their stages
/// @param tables those of its broadcast joins, likewise
/// @param matched for each join whose owed build rows it emits, the bitmap of those that any executor has matched
/// @param blocks how many each of Spark's tasks writes
/// @param mostCopiedBytes up to what size a task's blocks go to the driver with its report
record RunStage(
        Stage stage,
        Map<Integer, Layout> inputs,
        Map<Integer, Table> tables,
        Map<Integer, long[]> matched,
        Table.Wanted wanted,
        int blocks,
        int mostCopiedBytes,
        Settings settings)
        implements Assignment {
    /// @param matched as above, of this executor so far
    /// @param builds the metrics of the tables that this task had to build
    record Report(
            String executor,
            int attempt,
            ShuffleOutput.Written written,
            List<Ran> tasks,
            long scannedRows,
            Map<Integer, long[]> matched,
            Map<Integer, Map<Metric, Long>> builds,
            Map<Optimization, Long> techniques,
            Additions additions) {}

    /// One of our tasks, with its times as events have them.
    record Ran(long start, long end, TaskMetrics metrics) {}

    static int reducersOf(Stage stage) {
        return stage.root() instanceof PhysicalPlan.Exchange exchange
                ? exchange.partitioning().reducers()
                : 1;
    }

    @Override
    public byte[] run(byte[] own, TaskHost host, Wire wire) {
        SharedTables.keepOnly(wanted);
        try (BundleRun run = new BundleRun(this, wire.decode(own, Bundle.class), host, wire)) {
            return Wire.encodePlain(Optimizations.of(settings).call(run::run));
        }
    }
}
