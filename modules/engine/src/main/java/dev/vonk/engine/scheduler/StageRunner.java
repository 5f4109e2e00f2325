package dev.vonk.engine.scheduler;

import dev.vonk.data.type.Layout;
import dev.vonk.engine.adaptive.ShuffleTasks;
import dev.vonk.engine.adaptive.TaskSizes;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.engine.scheduler.Backend.TaskSet;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.task.Stage;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Runs single stages, whose inputs are all there, and keeps the runtime filters that they leave for later ones.
final class StageRunner {
    private static final int MOST_RANGES = 1024;
    private static final int LARGE_TASKS_IN_LARGE_TABLE = 16;
    private static final int GUESSED_VALUE_BYTES = 24;

    private final List<Table> tables;
    private final Backend.Run backend;
    private final Shuffles shuffles;
    private final TaskSizes sizes;
    private final ShuffleTasks shuffleTasks;
    private final StageTasks tasks;
    private final Profiler profiler;
    private final JobTrace trace;
    private final Map<Integer, RuntimeFilter> runtimeFilters = new HashMap<>();
    private int nextStage;

    StageRunner(
            List<Table> tables,
            Backend.Run backend,
            Shuffles shuffles,
            TaskSizes sizes,
            JobState job,
            QueryState state) {
        this.profiler = state.profiler();
        this.trace = state.trace();
        this.tables = tables;
        this.backend = backend;
        this.shuffles = shuffles;
        this.sizes = sizes;
        this.shuffleTasks = new ShuffleTasks(sizes, profiler::decided);
        this.tasks = new StageTasks(tables, shuffles, sizes, shuffleTasks, job, profiler);
    }

    ShuffleRead runExchange(PhysicalPlan input, Partitioning partitioning, boolean ordered) {
        if (partitioning instanceof Partitioning.Range range) {
            return input instanceof Scan scan && isWorthScanningTwice(scan)
                    ? runRangeExchangeOfTable(scan, range)
                    : runRangeExchange(input, range);
        }
        Stage stage = stage(new Exchange(input, partitioning, ordered));
        List<TaskSet> taskSets = taskSets(stage);
        long enoughRows = input instanceof Limit limit && partitioning instanceof Partitioning.Single
                ? limit.count()
                : Long.MAX_VALUE;
        shuffles.add(stage.id(), count(taskSets), backend.runMapStage(stage, taskSets, enoughRows));
        end(stage);
        return new ShuffleRead(stage.id(), partitioning, input.types());
    }

    void runResultStage(PhysicalPlan root, Backend.Results results) {
        Stage stage = stage(root);
        backend.runResultStage(stage, taskSets(stage), results);
        end(stage);
    }

    /// Builds the table of a join whose build side has been broadcast.
    void share(HashJoin join) {
        runtimeFilters.putAll(backend.share(join));
    }

    /// Makes the runtime filters of a partitioned join, from a table of its build side's keys alone.
    void makeFilters(HashJoin join) {
        ShuffleRead build = (ShuffleRead) join.build();
        long rows = shuffles.size(build).rows();
        long keyBytes = shuffles.size(build).bytes()
                * join.keys().size()
                / Math.max(1, build.types().size());
        if (join.runtimeFilters().isEmpty() || (rows >= sizes.largeRows() && !backend.canShare(rows, 2 * keyBytes))) {
            return;
        }
        List<Expression> columns = new ArrayList<>();
        List<JoinKey> keys = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            keys.add(new JoinKey(key.probe(), columns.size(), key.nullSafe()));
            columns.add(new Expression.Input(key.build(), build.types().get(key.build()), true));
        }
        shuffles.retain(build);
        ShuffleRead all = new ShuffleRead(build.shuffle(), new Partitioning.Any(), build.types());
        ShuffleRead gathered = runExchange(new Project(all, columns), new Partitioning.Broadcast(), false);
        share(new HashJoin(
                JoinStrategy.BROADCAST_HASH,
                JoinKind.SEMI,
                false,
                join.probe(),
                gathered,
                keys,
                null,
                null,
                join.runtimeFilters(),
                List.of(),
                List.of()));
        shuffles.release(gathered);
    }

    /// Frees the filters of a join that has run, or will not.
    void dropFilters(HashJoin join) {
        join.runtimeFilters().forEach(link -> runtimeFilters.remove(link.filter()));
    }

    /// Computes the rows once and keeps them, samples them for bounds, and then deals them out.
    private ShuffleRead runRangeExchange(PhysicalPlan input, Partitioning.Range range) {
        ShuffleRead kept = runExchange(input, new Partitioning.AsIs(), true);
        RangeBounds bounds = new RangeBounds(
                range.keys(),
                input.types(),
                shuffles.size(kept).rows(),
                ranges(range, kept.shuffle(), shuffles.size(kept)));
        if (!bounds.areNeeded()) {
            return new ShuffleRead(kept.shuffle(), new Partitioning.Single(), kept.types());
        }
        shuffles.retain(kept);
        runResultStage(bounds.sampling(kept), bounds);
        return runExchange(kept, new Partitioning.Bounded(range.keys(), bounds.choose()), true);
    }

    /// Whether the scan gives all the rows of a large table whose key columns can be read alone.
    private boolean isWorthScanningTwice(Scan scan) {
        Table table = tables.get(scan.table());
        return scan.filters().isEmpty()
                && scan.runtimeFilters().isEmpty()
                && table.canReadMembers()
                && table.estimatedRows() >= LARGE_TASKS_IN_LARGE_TABLE * sizes.largeRows();
    }

    /// Samples the table's key columns for bounds, which spares keeping a copy of all its rows meanwhile.
    private ShuffleRead runRangeExchangeOfTable(Scan scan, Partitioning.Range range) {
        long rows = tables.get(scan.table()).estimatedRows();
        long rowBytes = scan.types().stream()
                .mapToLong(type -> type.layout() == Layout.LONG ? Long.BYTES : GUESSED_VALUE_BYTES)
                .sum();
        ShuffleSize guess = new ShuffleSize(new long[] {rows}, new long[] {rows * rowBytes}, List.of());
        RangeBounds bounds = new RangeBounds(range.keys(), scan.types(), rows, ranges(range, nextStage, guess));
        runResultStage(bounds.samplingKeys(scan), bounds);
        return runExchange(scan, new Partitioning.Bounded(range.keys(), bounds.choose()), true);
    }

    private int ranges(Partitioning.Range range, int stage, ShuffleSize size) {
        return range.partitions() == 0
                ? (int) Math.min(MOST_RANGES, size.rows() / (2 * sizes.targetRows(size.rows())))
                : shuffleTasks.ranges(range, stage, size);
    }

    private Stage stage(PhysicalPlan root) {
        Map<Integer, RuntimeFilter> applied = new HashMap<>();
        for (PhysicalPlan node : PhysicalPlans.nodes(root)) {
            if (node instanceof Scan scan) {
                // A filter is missing if it would have been too large to make.
                scan.runtimeFilters().forEach(link -> applied.computeIfAbsent(link.filter(), runtimeFilters::get));
            }
        }
        return profiler.started(new Stage(nextStage++, root, applied, sizes.batchSize()), tables);
    }

    /// Frees what the stage has read.
    private void end(Stage stage) {
        trace.stageEnded(stage.id());
        for (PhysicalPlan node : PhysicalPlans.nodes(stage.root())) {
            if (node instanceof ShuffleRead read) {
                shuffles.release(read);
            } else if (node instanceof HashJoin join) {
                dropFilters(join);
            }
        }
    }

    private List<TaskSet> taskSets(Stage stage) {
        List<TaskSet> taskSets = tasks.of(stage);
        trace.stageStarted(stage.id(), count(taskSets), List::of);
        return taskSets;
    }

    private static int count(List<TaskSet> taskSets) {
        return taskSets.stream().mapToInt(set -> set.tasks().size()).sum();
    }
}
