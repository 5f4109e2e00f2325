package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;

/// Each task of a write makes a file, and a scan left to itself has a task for each row group. A write that only
/// copies files, filtered or computed, gets as many tasks as Spark would give it.
final class Copies {
    /// Below this, the files are few and their splits are Spark's.
    private static final long LEAST_BYTES = 16 << 20;

    private Copies() {}

    static PhysicalPlan inFewTasks(PhysicalQuery query, Settings settings) {
        PhysicalPlan node = query.root();
        while ((node instanceof PhysicalPlan.Project || node instanceof PhysicalPlan.Filter)
                && !PhysicalPlans.isVolatile(node)) {
            node = ((PhysicalPlan.Unary) node).input();
        }
        long bytes = node instanceof PhysicalPlan.Scan scan && !PhysicalPlans.isVolatile(scan)
                ? query.tables().get(scan.table()).sizeInBytes()
                : 0;
        if (bytes < LEAST_BYTES) {
            return query.root();
        }
        int threads = settings.get(Setting.PARALLELISM);
        long rounds = Math.ceilDiv(bytes / threads, Math.max(1, settings.get(Setting.FILE_PARTITION_BYTES)));
        return new PhysicalPlan.Coalesce(query.root(), Math.clamp(rounds * threads, threads, Integer.MAX_VALUE));
    }
}
