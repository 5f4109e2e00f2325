package dev.vonk.exec.join;

import dev.vonk.data.vector.Batch;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.Map;
import java.util.function.Consumer;

/// The build side of a hash join, ready to be probed: one table if that fits in memory, or else partitions on disk.
public sealed interface BuildSide permits JoinTable, SpilledBuild {
    /// Who probes it.
    enum Use {
        /// One task, which also emits the build rows that the join owes at the end.
        ALONE,
        /// All tasks of a stage. The build rows that are owed wait for tasks of their own.
        SHARED,
        /// The same, where the order of the probe rows must be kept.
        SHARED_IN_ORDER
    }

    /// What it holds is freed with `context`. `parallelism` has the threads that build it and that will probe it.
    static BuildSide of(
            HashJoin join, Shuffle shuffle, BlockRange range, Parallelism parallelism, TaskContext context) {
        return BuildRows.of(join, shuffle, range, context).build(parallelism, context.newPool(), context);
    }

    int size();

    /// By the filters' numbers.
    Map<Integer, RuntimeFilter> runtimeFilters();

    /// Hands over all rows, in batches that stay valid.
    void forEachBatch(Consumer<Batch> consumer);

    /// The operator that takes the probe rows.
    Operator probe(HashJoin join, Use use, TaskContext context, Operator next);

    /// What pushes into `next` the rows that the join owes for a range of build rows, once all probing is over.
    Parallelism.RangeBody owedRows(HashJoin join, TaskContext context, Operator next);
}
