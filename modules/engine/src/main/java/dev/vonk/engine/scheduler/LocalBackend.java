package dev.vonk.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.BytesRead;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.scan.ScoutedSplits;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.LocalShuffle;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.PlanCodec;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.TaskAmounts;
import dev.vonk.exec.task.TaskBody;
import dev.vonk.exec.task.TaskMetrics;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs tasks on threads of this process. Blocks and join tables are shared by reference, unless the settings ask for
/// a cluster's conditions: then tasks are serialised and blocks go to disk.
public final class LocalBackend implements Backend {
    private final Threads threads;
    private final MemoryPool memory;

    public LocalBackend(Threads threads, MemoryPool memory) {
        this.threads = threads;
        this.memory = memory;
    }

    @Override
    public int slots() {
        return threads.cores();
    }

    @Override
    public Run begin(QueryState state, Settings settings) {
        MemoryPool pool = settings.get(Setting.FORCE_SPILL) ? memory.starvedChild() : memory.child();
        return new LocalRun(state, threads.forQuery(state), pool, settings);
    }

    @Override
    public RddBackend openRdds(Settings settings) {
        return new LocalRddBackend(threads, memory, settings);
    }

    private static final class LocalRun implements Run, TaskBody.Environment {
        private static final int INDEX_BYTES_PER_ROW = 20;
        private static final Results NO_RESULTS = new Results() {
            @Override
            public void add(int partition, Batch rows) {
                throw new IllegalStateException("a map task returns no rows");
            }

            @Override
            public void end(int partition) {}
        };

        private final QueryState state;
        private final Parallelism parallelism;
        private final MemoryPool memory;
        private final boolean asOnCluster;
        private final SpillFolders folders;
        private final int batchSize;
        private final Map<Integer, LocalShuffle> shuffles = new ConcurrentHashMap<>();
        private final Map<Integer, BuildSide> tables = new ConcurrentHashMap<>();
        /// Each holds a table's memory and files.
        private final Map<Integer, TaskContext> tableOwners = new ConcurrentHashMap<>();

        /// Of the stage that runs.
        private final Map<Sort, AtomicLong> cutOffs = Collections.synchronizedMap(new IdentityHashMap<>());

        private final Map<Scan, ScoutedSplits> splits = Collections.synchronizedMap(new IdentityHashMap<>());

        private final Queue<Scratch> idleScratches = new ConcurrentLinkedQueue<>();

        LocalRun(QueryState state, Parallelism parallelism, MemoryPool memory, Settings settings) {
            this.state = state;
            this.parallelism = parallelism;
            this.memory = memory;
            asOnCluster = settings.get(Setting.EXCHANGES_ON_DISK);
            folders = SpillFolders.of(settings);
            batchSize = settings.get(Setting.BATCH_SIZE);
        }

        @Override
        public ShuffleSize runMapStage(Stage stage, List<TaskSet> taskSets, long enoughRows) {
            int reducers = ((Exchange) stage.root()).partitioning().reducers();
            MemoryPool blocks = asOnCluster ? memory.starvedChild() : memory.child();
            LocalShuffle shuffle = new LocalShuffle(reducers, blocks, folders);
            shuffles.put(stage.id(), shuffle);
            run(stage, taskSets, NO_RESULTS, () -> shuffle.rows() >= enoughRows);
            state.profiler().metrics(stage.id()).add(Metric.SPILLED_BYTES, blocks.spilled());
            return shuffle.measure();
        }

        @Override
        public void runResultStage(Stage stage, List<TaskSet> taskSets, Results results) {
            run(stage, taskSets, results, () -> false);
        }

        private void run(Stage original, List<TaskSet> taskSets, Results results, BooleanSupplier enough) {
            Stage stage = sent(original, Stage.class);
            cutOffs.clear();
            splits.clear();
            List<Pipeline> pipelines = Pipeline.of(stage.root());
            for (List<TaskSet> phase : TaskSet.inPhases(taskSets, pipelines)) {
                List<Runnable> tasks = new ArrayList<>();
                phase.forEach(set ->
                        tasks.addAll(tasks(stage, pipelines.get(set.pipeline()), sent(set, TaskSet.class), results)));
                // Rows count as enough only if they come from earlier tasks, so a task's number is drawn after the
                // check.
                AtomicInteger nextTask = new AtomicInteger();
                parallelism.forEach(tasks.size(), _ -> {
                    if (!enough.getAsBoolean()) {
                        tasks.get(nextTask.getAndIncrement()).run();
                    }
                });
            }
        }

        private List<Runnable> tasks(Stage stage, Pipeline pipeline, TaskSet set, Results results) {
            if (pipeline.source() instanceof Scan scan) {
                Stream<Work> work = set.tasks().stream().flatMap(List::stream);
                splits.put(scan, new ScoutedSplits(work.map(each -> ((Work.ReadSplit) each).split())));
            }
            boolean shares = set.interchangeable();
            Queue<Work> shared = new ConcurrentLinkedQueue<>();
            if (shares) {
                set.tasks().forEach(shared::addAll);
            }
            return IntStream.range(0, Math.min(set.tasks().size(), shares ? parallelism.threads() : Integer.MAX_VALUE))
                    .<Runnable>mapToObj(task -> () -> runTask(
                            stage,
                            pipeline,
                            set.firstPartition() + task,
                            shares ? shared : new ArrayDeque<>(set.tasks().get(task)),
                            shares,
                            results))
                    .toList();
        }

        private void runTask(
                Stage stage, Pipeline pipeline, int partition, Queue<Work> work, boolean shared, Results results) {
            Scratch scratch = Objects.requireNonNullElseGet(idleScratches.poll(), Scratch::new);
            long mark = scratch.mark();
            JobTrace.Task task = state.trace().taskStarted(Events.now(), stage.id(), partition, 0, Events.DRIVER);
            TaskMetrics metrics;
            try (TaskContext context = new TaskContext(partition, stage.batchSize(), scratch, memory, folders, state)) {
                metrics = new TaskBody(stage, pipeline, this, context)
                        .run(shared ? counted(work, task) : work::poll, rows -> results.add(partition, rows));
                state.profiler().taskEnded(sent(metrics, TaskMetrics.class));
            } catch (RuntimeException | Error failure) {
                task.ended(Events.now(), TaskAmounts.NONE, failure);
                throw failure;
            }
            task.ended(Events.now(), metrics.amounts(), null);
            results.end(partition);
            scratch.release(mark);
            scratch.trim();
            idleScratches.add(scratch);
        }

        /// A task that takes its work from a shared queue may last as long as the stage, so progress is told
        /// by parts.
        private static Supplier<@Nullable Work> counted(Queue<Work> work, JobTrace.Task task) {
            BytesRead read = new BytesRead();
            AtomicInteger taken = new AtomicInteger();
            return () -> {
                Work next = work.poll();
                if (next != null && taken.getAndIncrement() > 0) {
                    task.advanced(read.bytes());
                }
                return next;
            };
        }

        private <T extends Record> T sent(T value, Class<T> type) {
            return asOnCluster ? PlanCodec.decode(PlanCodec.encode(value), type) : value;
        }

        @Override
        public Map<Integer, RuntimeFilter> share(HashJoin join) {
            int id = ((ShuffleRead) join.build()).shuffle();
            MemoryPool pool = memory.child();
            TaskContext owner = new TaskContext(0, batchSize, new Scratch(), pool, folders, state);
            tableOwners.put(id, owner);
            long start = System.nanoTime();
            BuildSide table = BuildSide.of(join, shuffle(id), BlockRange.ofReducers(0, 1), parallelism, owner);
            owner.scratch().trim();
            state.profiler()
                    .metrics(id)
                    .addAll(Map.of(
                            Metric.BUILD_TIME,
                            System.nanoTime() - start,
                            Metric.PEAK_MEMORY,
                            pool.peak(),
                            Metric.SPILLED_BYTES,
                            pool.spilled()));
            requireNonNull(shuffles.remove(id)).close();
            tables.put(id, table);
            return table.runtimeFilters();
        }

        @Override
        public boolean canShare(long rows, long bytes) {
            try (MemoryPool pool = memory.child()) {
                return bytes + INDEX_BYTES_PER_ROW * rows <= pool.allowance();
            }
        }

        @Override
        public ShuffleSize unshare(ShuffleRead build) {
            LocalShuffle blocks = new LocalShuffle(1, memory.child(), folders);
            shuffles.put(build.shuffle(), blocks);
            requireNonNull(tables.remove(build.shuffle()))
                    .forEachBatch(rows -> blocks.write(0, rows.copy(build.types()), new int[] {0, rows.size()}));
            requireNonNull(tableOwners.remove(build.shuffle())).close();
            return blocks.measure();
        }

        @Override
        public Shuffle shuffle(int id) {
            return requireNonNull(shuffles.get(id));
        }

        @Override
        public AtomicLong sharedCutOff(Sort sort) {
            return cutOffs.computeIfAbsent(sort, _ -> new AtomicLong(Long.MAX_VALUE));
        }

        @Override
        public @Nullable ScoutedSplits sharedSplits(Scan scan) {
            return splits.get(scan);
        }

        @Override
        public BuildSide sharedTable(HashJoin join) {
            return requireNonNull(tables.get(((ShuffleRead) join.build()).shuffle()));
        }

        @Override
        public void release(int shuffle) {
            Optional.ofNullable(shuffles.remove(shuffle)).ifPresent(LocalShuffle::close);
            tables.remove(shuffle);
            Optional.ofNullable(tableOwners.remove(shuffle)).ifPresent(TaskContext::close);
        }

        @Override
        public void close() {
            try (memory) {
                shuffles.values().forEach(LocalShuffle::close);
                tableOwners.values().forEach(TaskContext::close);
            }
        }
    }
}
