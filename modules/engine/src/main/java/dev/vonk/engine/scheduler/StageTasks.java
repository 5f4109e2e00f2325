package dev.vonk.engine.scheduler;

import dev.vonk.engine.adaptive.ShuffleTasks;
import dev.vonk.engine.adaptive.TaskSizes;
import dev.vonk.engine.scheduler.Backend.TaskSet;
import dev.vonk.exec.scan.ScanPruner;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Chooses a stage's tasks when it starts, from what the earlier stages measured and from its runtime filters.
record StageTasks(
        List<Table> tables,
        Shuffles shuffles,
        TaskSizes sizes,
        ShuffleTasks shuffleTasks,
        JobState job,
        Profiler profiler) {
    /// So many pairs of a nested loop cost as much as reading a row.
    private static final int PAIRS_LIKE_A_ROW = 16;

    List<TaskSet> of(Stage stage) {
        List<TaskSet> taskSets = new ArrayList<>();
        int partitions = 0;
        for (Pipeline pipeline : Pipeline.of(stage.root())) {
            List<Work> work = work(pipeline, stage);
            if (pipeline.ignoresPartitions() && (work.size() > 1 || !addsFloats(pipeline))) {
                work = SplitBalance.forQueue(work, sizes.slots(), rowWeight(pipeline));
            }
            int count = work.size();
            for (PhysicalPlan node : pipeline.operators()) {
                count = node instanceof Coalesce coalesce ? Math.min(count, coalesce.partitions()) : count;
            }
            List<List<Work>> tasks = SplitBalance.inRuns(work, count);
            taskSets.add(new TaskSet(taskSets.size(), partitions, tasks, pipeline.ignoresPartitions()));
            partitions += count;
        }
        return taskSets;
    }

    private long rowWeight(Pipeline pipeline) {
        long weight = 1;
        for (PhysicalPlan node : pipeline.operators()) {
            if (node instanceof HashJoin join && join.keys().isEmpty()) {
                weight = Math.max(
                        weight, shuffles.size((ShuffleRead) join.build()).rows() / PAIRS_LIKE_A_ROW);
            }
        }
        return weight;
    }

    /// In one task, such a total rounds as Spark's does, and the same each time.
    private static boolean addsFloats(Pipeline pipeline) {
        return pipeline.operators().stream()
                .anyMatch(node -> node instanceof PhysicalPlan.Aggregate aggregate
                        && aggregate.calls().stream()
                                .anyMatch(call -> call.type().isFloating()));
    }

    private List<Work> work(Pipeline pipeline, Stage stage) {
        return switch (pipeline.source()) {
            case Scan scan -> {
                Table table = tables.get(scan.table());
                List<Split> splits =
                        table.splits(new ScanPruner(scan, stage.runtimeFilters(), profiler.metrics(stage.id(), scan)));
                job.scanned(table.estimatedRows()
                        - splits.stream().mapToLong(Split::estimatedRows).sum());
                yield splits.stream().<Work>map(Work.ReadSplit::new).toList();
            }
            case HashJoin join -> {
                int rows = Math.toIntExact(
                        shuffles.size((ShuffleRead) join.build()).rows());
                int step = (int) sizes.targetRows(rows);
                yield IntStream.range(0, Math.ceilDiv(rows, step))
                        .<Work>mapToObj(part ->
                                new Work.EmitBuildRows(part * step, (int) Math.min(rows, (part + 1L) * step)))
                        .toList();
            }
            case ShuffleRead read ->
                !pipeline.operators().isEmpty()
                                && pipeline.operators().getLast() instanceof HashJoin join
                                && !join.strategy().isBroadcast()
                        ? shuffleTasks.of(join, shuffles.size(read), shuffles.size((ShuffleRead) join.build()))
                        : shuffleTasks.of(read, shuffles.size(read), shuffles.mappers(read));
            // An empty plan still has its one task, in which an aggregation above may make a row.
            default -> List.of(new Work.ReadBlocks(BlockRange.ofReducers(0, 0), 0));
        };
    }
}
