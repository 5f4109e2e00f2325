package dev.vonk.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.scheduler.Backend.SharedTable;
import dev.vonk.engine.scheduler.Backend.TaskSet;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.scan.ScanPruner;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Runs one query. It cuts the plan into stages at its exchanges, runs them from the leaves up, and puts a read of
/// each one's output in its place. A stage's tasks are chosen only when it starts, from what the earlier stages
/// measured.
final class StageScheduler {
    /// A reduce task of this many batches keeps its hash table or its sort in the cache.
    private static final int BATCHES_PER_TASK = 32;
    /// Below this, another task costs more than it saves.
    private static final int FEWEST_BATCHES_PER_TASK = 2;
    private static final int TASKS_PER_SLOT = 4;
    private static final int MOST_RANGES = 1024;

    private final List<Table> tables;
    private final Backend.Run backend;
    private final int slots;
    private final int batchSize;
    private final JobState job;
    private final Profiler profiler;
    private final Map<Integer, ShuffleSize> sizes = new HashMap<>();
    private final Map<Integer, Integer> sharedTableRows = new HashMap<>();
    private final Map<Integer, RuntimeFilter> runtimeFilters = new HashMap<>();
    /// Equal exchanges run once. These count each one's readers, first in the plan and then until they have run.
    private final Map<Exchange, Integer> occurrences = new HashMap<>();
    private final Map<Exchange, ShuffleRead> finished = new HashMap<>();
    private final Map<Integer, Integer> readersLeft = new HashMap<>();
    private int nextStage;

    private StageScheduler(
            List<Table> tables, Backend.Run backend, int slots, Settings settings, JobState job, Profiler profiler) {
        this.tables = tables;
        this.backend = backend;
        this.slots = slots;
        this.batchSize = settings.get(Setting.BATCH_SIZE);
        this.job = job;
        this.profiler = profiler;
    }

    static void run(
            PhysicalQuery query,
            Backend.Run backend,
            int slots,
            Settings settings,
            JobState job,
            Profiler profiler,
            Backend.Results results) {
        StageScheduler scheduler = new StageScheduler(query.tables(), backend, slots, settings, job, profiler);
        scheduler.survey(query.root());
        scheduler.runResultStage(scheduler.runStagesBelow(query.root()), results);
    }

    private void survey(PhysicalPlan plan) {
        if (plan instanceof Scan scan) {
            job.expect(tables.get(scan.table()).estimatedRows());
        }
        if (!(plan instanceof Exchange exchange && isReusable(exchange))
                || occurrences.merge(exchange, 1, Integer::sum) == 1) {
            PhysicalPlans.inputs(plan).forEach(this::survey);
        }
    }

    /// A broadcast is consumed by the table that is built from it.
    private static boolean isReusable(Exchange exchange) {
        return !(exchange.partitioning() instanceof Partitioning.Broadcast);
    }

    /// Returns the plan with reads in the place of its exchanges.
    private PhysicalPlan runStagesBelow(PhysicalPlan plan) {
        return switch (plan) {
            case Exchange exchange -> {
                ShuffleRead read = finished.get(exchange);
                if (read == null) {
                    read = runExchange(runStagesBelow(exchange.input()), exchange.partitioning(), exchange.ordered());
                    readersLeft.put(read.shuffle(), occurrences.getOrDefault(exchange, 1));
                    if (isReusable(exchange)) {
                        finished.put(exchange, read);
                    }
                }
                yield read;
            }
            case HashJoin join -> {
                ShuffleRead build = (ShuffleRead) runStagesBelow(join.build());
                if (build.partitioning() instanceof Partitioning.Broadcast) {
                    SharedTable table =
                            backend.share((HashJoin) PhysicalPlans.withInputs(join, List.of(build, join.probe())));
                    sharedTableRows.put(build.shuffle(), table.rows());
                    runtimeFilters.putAll(table.runtimeFilters());
                }
                yield PhysicalPlans.withInputs(join, List.of(build, runStagesBelow(join.probe())));
            }
            default -> PhysicalPlans.mapInputs(plan, this::runStagesBelow);
        };
    }

    private ShuffleRead runExchange(PhysicalPlan input, Partitioning partitioning, boolean ordered) {
        if (partitioning instanceof Partitioning.Range(List<Ordering> keys, int partitions, var _)) {
            return runRangeExchange(input, keys, partitions);
        }
        Stage stage = stage(new Exchange(input, partitioning, ordered));
        List<TaskSet> taskSets = taskSets(stage);
        long enoughRows = input instanceof Limit limit && partitioning instanceof Partitioning.Single
                ? limit.count()
                : Long.MAX_VALUE;
        int mappers = taskSets.stream().mapToInt(set -> set.tasks().size()).sum();
        sizes.put(stage.id(), new ShuffleSize(mappers, backend.runMapStage(stage, taskSets, enoughRows)));
        releaseInputs(stage);
        return new ShuffleRead(stage.id(), partitioning, input.types());
    }

    /// Computes the rows once and keeps them, samples them for bounds, and then deals them out.
    private ShuffleRead runRangeExchange(PhysicalPlan input, List<Ordering> keys, int partitions) {
        ShuffleRead kept = runExchange(input, new Partitioning.AsIs(), true);
        long rows = sizeOf(kept).rows();
        RangeBounds bounds = new RangeBounds(
                keys,
                input.types(),
                rows,
                partitions > 0 ? partitions : (int) Math.min(MOST_RANGES, rows / (2 * targetRows(rows))));
        if (!bounds.areNeeded()) {
            return new ShuffleRead(kept.shuffle(), new Partitioning.Single(), kept.types());
        }
        readersLeft.put(kept.shuffle(), 2);
        runResultStage(bounds.sampling(kept), bounds);
        Batch chosen = bounds.choose();
        return runExchange(kept, new Partitioning.Bounded(keys, chosen), true);
    }

    private void runResultStage(PhysicalPlan root, Backend.Results results) {
        Stage stage = stage(root);
        backend.runResultStage(stage, taskSets(stage), results);
        releaseInputs(stage);
    }

    private Stage stage(PhysicalPlan root) {
        Map<Integer, RuntimeFilter> applied = new HashMap<>();
        for (PhysicalPlan node : PhysicalPlans.nodes(root)) {
            if (node instanceof Scan scan) {
                scan.runtimeFilters()
                        .forEach(link -> applied.put(link.filter(), requireNonNull(runtimeFilters.get(link.filter()))));
            }
        }
        return profiler.started(new Stage(nextStage++, root, applied, batchSize), tables);
    }

    private void releaseInputs(Stage stage) {
        for (PhysicalPlan node : PhysicalPlans.nodes(stage.root())) {
            if (node instanceof ShuffleRead read && readersLeft.merge(read.shuffle(), -1, Integer::sum) <= 0) {
                backend.release(read.shuffle());
            } else if (node instanceof HashJoin join) {
                join.runtimeFilters().forEach(link -> runtimeFilters.remove(link.filter()));
            }
        }
    }

    private List<TaskSet> taskSets(Stage stage) {
        List<TaskSet> taskSets = new ArrayList<>();
        int partitions = 0;
        for (Pipeline pipeline : Pipeline.of(stage.root())) {
            List<Work> work = work(pipeline, stage);
            int count = work.size();
            for (PhysicalPlan node : pipeline.operators()) {
                count = node instanceof Coalesce coalesce ? Math.min(count, coalesce.partitions()) : count;
            }
            List<List<Work>> tasks = new ArrayList<>();
            for (long task = 0; task < count; task++) {
                tasks.add(work.subList((int) (task * work.size() / count), (int) ((task + 1) * work.size() / count)));
            }
            taskSets.add(new TaskSet(taskSets.size(), partitions, tasks, pipeline.ignoresPartitions()));
            partitions += count;
        }
        return taskSets;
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
                int rows = requireNonNull(sharedTableRows.get(((ShuffleRead) join.build()).shuffle()));
                int step = (int) targetRows(rows);
                yield IntStream.range(0, Math.ceilDiv(rows, step))
                        .<Work>mapToObj(part ->
                                new Work.EmitBuildRows(part * step, (int) Math.min(rows, (part + 1L) * step)))
                        .toList();
            }
            default -> {
                ShuffleRead read = (ShuffleRead) pipeline.source();
                // A partitioned join's task builds a table from the same reducers, which may be far from small.
                boolean feedsJoin =
                        !pipeline.operators().isEmpty() && pipeline.operators().getLast() instanceof HashJoin;
                yield sizeOf(read)
                        .partitions(
                                read.partitioning(),
                                feedsJoin ? 0 : targetRows(sizeOf(read).rows()));
            }
        };
    }

    /// How many of `rows` one task should get.
    private long targetRows(long rows) {
        return Math.clamp(
                rows / ((long) TASKS_PER_SLOT * slots),
                (long) FEWEST_BATCHES_PER_TASK * batchSize,
                (long) BATCHES_PER_TASK * batchSize);
    }

    private ShuffleSize sizeOf(ShuffleRead read) {
        return requireNonNull(sizes.get(read.shuffle()));
    }
}
