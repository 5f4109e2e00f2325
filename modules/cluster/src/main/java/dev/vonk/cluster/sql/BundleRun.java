package dev.vonk.cluster.sql;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.block.BlockFile;
import dev.vonk.cluster.block.ShuffleInput;
import dev.vonk.cluster.block.ShuffleOutput;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.wire.Additions;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.engine.events.Events;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.TaskBody;
import dev.vonk.exec.task.TaskMetrics;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// One attempt at a [Bundle], on an executor.
final class BundleRun implements TaskBody.Environment, AutoCloseable {
    private static final Queue<Scratch> IDLE_SCRATCHES = new ConcurrentLinkedQueue<>();

    private final RunStage order;
    private final Bundle bundle;
    private final TaskHost host;
    private final Wire wire;
    private final Workplace place;
    private final MemoryPool memory;
    private final ShuffleOutput output;
    private final Map<Integer, Shuffle> inputs = new HashMap<>();
    private final Map<Integer, SharedTables.Built> tables = new HashMap<>();
    private final Map<Integer, Map<Metric, Long>> builds = new HashMap<>();

    /// For each join that emits build rows last, the marks in this executor's table.
    private final Map<Integer, boolean[]> marks = new HashMap<>();

    BundleRun(RunStage order, Bundle bundle, TaskHost host, Wire wire) {
        this.order = order;
        this.bundle = bundle;
        this.host = host;
        this.wire = wire;
        place = new Workplace(order.settings(), host);
        BlockFile file = new BlockFile(host, host.shuffle(), order.blocks(), order.mostCopiedBytes());
        memory = place.newPool();
        output = new ShuffleOutput(
                order.stage().root().types(),
                bundle.firstPartition(),
                RunStage.reducersOf(order.stage()),
                order.blocks(),
                file,
                memory,
                place.folders());
    }

    RunStage.Report run() {
        Pipeline pipeline = Pipeline.of(order.stage().root()).get(bundle.pipeline());
        Scratch scratch = Objects.requireNonNullElseGet(IDLE_SCRATCHES.poll(), Scratch::new);
        List<RunStage.Ran> ran = new ArrayList<>();
        Additions additions = Additions.of(
                () -> {
                    for (List<Work> work : bundle.tasks()) {
                        long mark = scratch.mark();
                        ran.add(runTask(
                                pipeline, bundle.firstPartition() + ran.size(), new ArrayDeque<>(work), scratch));
                        scratch.release(mark);
                    }
                },
                wire);
        scratch.trim();
        IDLE_SCRATCHES.add(scratch);
        Map<Integer, long[]> matched = new HashMap<>();
        marks.forEach((stage, rows) -> matched.put(stage, Marks.pack(rows)));
        return new RunStage.Report(
                host.executor(),
                host.attempt(),
                output.commit(),
                ran,
                place.scannedRows(),
                matched,
                builds,
                Optimizations.current().uses(),
                additions);
    }

    private RunStage.Ran runTask(Pipeline pipeline, int partition, Queue<Work> work, Scratch scratch) {
        long start = Events.now();
        try (TaskContext context = place.newContext(partition, scratch, memory)) {
            TaskMetrics metrics = new TaskBody(order.stage(), pipeline, this, context)
                    .run(() -> located(work.poll()), rows -> output.write(partition, rows, new int[] {0, rows.size()}));
            return new RunStage.Ran(start, Events.now(), metrics);
        }
    }

    private @Nullable Work located(@Nullable Work work) {
        return work instanceof Work.ReadSplit(KeptSplit split) ? new Work.ReadSplit(split.on(host)) : work;
    }

    @Override
    public Shuffle shuffle(int id) {
        return id == order.stage().id()
                ? output
                : inputs.computeIfAbsent(
                        id,
                        _ -> new ShuffleInput(
                                requireNonNull(order.inputs().get(id)),
                                requireNonNull(bundle.reads().get(id)),
                                host,
                                memory.child()));
    }

    @Override
    public BuildSide sharedTable(PhysicalPlan.HashJoin join) {
        int stage = ((PhysicalPlan.ShuffleRead) join.build()).shuffle();
        Table table = requireNonNull(order.tables().get(stage));
        BuildSide side = tables.computeIfAbsent(stage, _ -> SharedTables.use(table.id()))
                .get(join, table, place, builds.computeIfAbsent(stage, _ -> new HashMap<>()));
        if (join.emitsBuildRowsLast() && !marks.containsKey(stage)) {
            marks.put(stage, Marks.of(side));
            Marks.unpack(order.matched().getOrDefault(stage, new long[0]), Marks.of(side));
        }
        return side;
    }

    @Override
    public void close() {
        try (memory;
                output) {
            tables.values().forEach(SharedTables::leave);
        }
    }
}
