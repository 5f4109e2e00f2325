package dev.vonk.cluster.sql;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.carrier.Assignments;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.carrier.Jobs;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.table.KeptTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/// One query on the cluster. Each stage becomes one or more of Spark's map stages, which depend on those that they
/// read, so Spark itself retries tasks and makes lost blocks again. For that, all blocks stay until the query ends.
final class ClusterRun implements Backend.Run {
    /// A stage's output up to this size reaches its readers through the driver, which spares each of them a fetch.
    private static final int MOST_COPIED_BYTES = 512 << 10;

    private static final int MOST_COPIED_RESULT_BYTES = 8 << 20;
    private static final int RESULT_ROUNDS_AT_ONCE = 4;
    private static final int GROWTH_TOWARDS_LIMIT = 4;

    /// On a larger cluster, most executors may never get a task that needs a table.
    private static final int MOST_EAGER_BUILDS = 16;

    private static final int INDEX_BYTES_PER_ROW = 20;

    private final Queries queries;
    private final Carrier carrier;
    private final QueryState state;
    private final Settings settings;
    private final MemoryPool memory;
    private final Wire wire;
    private final Lineage lineage = new Lineage();
    private final Map<Integer, Output> outputs = new HashMap<>();
    private final Map<Integer, Table> tables = new HashMap<>();
    private final Map<Integer, long[]> matched = new HashMap<>();
    private boolean hasResults;

    private record Started(Piece piece, Carrier.Submitted job) {}

    ClusterRun(Queries queries, QueryState state, Settings settings, MemoryPool memory) {
        this.queries = queries;
        this.state = state;
        this.settings = settings;
        this.memory = memory;
        carrier = queries.carrier;
        wire = queries.outbox.newWire();
    }

    @Override
    public ShuffleSize runMapStage(Stage stage, List<Backend.TaskSet> taskSets, long enoughRows) {
        Output output = new Output(RunStage.reducersOf(stage));
        outputs.put(stage.id(), output);
        boolean hasLimit = enoughRows < Long.MAX_VALUE;
        long atOnce = hasLimit ? carrier.slots() : Integer.MAX_VALUE;
        for (List<Bundle> phase : phases(stage, taskSets, hasLimit)) {
            for (int from = 0; from < phase.size() && output.size().rows() < enoughRows; ) {
                int to = (int) Math.min(phase.size(), from + atOnce);
                output.add(finish(start(stage, phase.subList(from, to), MOST_COPIED_BYTES)));
                atOnce = Math.min(Integer.MAX_VALUE, atOnce * GROWTH_TOWARDS_LIMIT);
                from = to;
            }
        }
        return output.size();
    }

    @Override
    public void runResultStage(Stage stage, List<Backend.TaskSet> taskSets, Backend.Results results) {
        if (results.keeping() != Backend.Keeping.NONE) {
            var _ = runMapStage(stage, taskSets, Long.MAX_VALUE);
            int partitions =
                    taskSets.stream().mapToInt(set -> set.tasks().size()).sum();
            results.keep(new KeptOutput(
                    output(stage.id()), partitions, results.keeping() == Backend.Keeping.EXACT, carrier));
            return;
        }
        // What a task writes to a database cannot be taken back.
        hasResults = writes(stage);
        Delivery delivery = new Delivery(results, carrier, state);
        for (List<Bundle> phase : phases(stage, taskSets, false)) {
            // While the rows of one wave leave, the next is computed, and no more than that. A write has few.
            int wave = writes(stage) ? phase.size() : RESULT_ROUNDS_AT_ONCE * carrier.slots();
            int first = phase.size() <= wave ? phase.size() : carrier.slots();
            Started next = start(stage, phase.subList(0, first), MOST_COPIED_RESULT_BYTES);
            for (int from = first; next != null; from += wave) {
                Piece piece = finish(next);
                next = from < phase.size()
                        ? start(
                                stage,
                                phase.subList(from, Math.min(phase.size(), from + wave)),
                                MOST_COPIED_RESULT_BYTES)
                        : null;
                try {
                    hasResults = true;
                    delivery.deliver(piece, executor -> repair(piece, executor));
                } catch (RuntimeException | Error failure) {
                    Optional.ofNullable(next).ifPresent(started -> started.job.cancel());
                    throw failure;
                }
                lineage.drop(piece);
            }
        }
        // The rows of a sample, which a map stage follows, have not left the query.
        hasResults = false;
    }

    private static boolean writes(Stage stage) {
        return PhysicalPlans.nodes(stage.root()).stream().anyMatch(PhysicalPlan.Write.class::isInstance);
    }

    /// Bundles that may run at once.
    private List<List<Bundle>> phases(Stage stage, List<Backend.TaskSet> taskSets, boolean apart) {
        List<Pipeline> pipelines = Pipeline.of(stage.root());
        Bundling bundling = new Bundling(carrier.slots(), id -> output(id).size());
        boolean bundles = !apart && settings.get(Setting.BUNDLES_TASKS);
        List<List<Bundle>> phases = new ArrayList<>();
        for (List<Backend.TaskSet> sets : Backend.TaskSet.inPhases(taskSets, pipelines)) {
            List<Bundle> phase = new ArrayList<>();
            for (Backend.TaskSet set : sets) {
                Pipeline pipeline = pipelines.get(set.pipeline());
                phase.addAll(bundles ? bundling.of(set, pipeline) : bundling.apart(set, pipeline));
            }
            phases.add(phase);
        }
        phases.removeIf(List::isEmpty);
        return phases;
    }

    private Started start(Stage stage, List<Bundle> bundles, int mostCopiedBytes) {
        state.checkCancelled();
        Set<Piece> inputs = new LinkedHashSet<>();
        RunStage order = order(stage, bundles, mostCopiedBytes, inputs);
        List<int[]> splits = bundles.stream()
                .map(bundle -> settings.get(Setting.CACHE) ? Homes.keysOf(bundle) : new int[0])
                .toList();
        List<byte[]> own = bundles.stream()
                .map(bundle -> wire.encode(withKeptSplits(bundle, inputs)))
                .toList();
        List<String> preferred = splits.stream().map(queries.homes::of).toList();
        lineage.watch(inputs, false);
        byte[] common = Assignments.encode(order, wire);
        Piece piece = new Piece(
                carrier,
                order,
                bundles,
                read -> new Carrier.Tasks("stage " + stage.id(), common, own, preferred, read),
                List.copyOf(inputs),
                new TaskReports(
                        state,
                        stage.id(),
                        bundles.stream().mapToInt(Bundle::firstPartition).toArray(),
                        splits,
                        queries.homes,
                        wire),
                Lineage.isFragile(stage));
        lineage.add(piece);
        return new Started(piece, piece.stage().submit());
    }

    /// Adds the pieces that the tasks will fetch from to `inputs`.
    private RunStage order(Stage stage, List<Bundle> bundles, int mostCopiedBytes, Set<Piece> inputs) {
        Map<Integer, Layout> layouts = new HashMap<>();
        Map<Integer, Table> shared = new HashMap<>();
        Map<Integer, long[]> marks = new HashMap<>();
        for (Bundle bundle : bundles) {
            bundle.reads().forEach((id, ranges) -> {
                if (layouts.put(id, output(id).layout()) == null) {
                    inputs.addAll(output(id).fetchedPieces());
                }
                if (!ranges.keySet().stream().allMatch(BlockRange::isWhole)) {
                    output(id).fetchedPieces().forEach(Piece::makeFragile);
                }
            });
        }
        for (PhysicalPlan node : PhysicalPlans.nodes(stage.root())) {
            if (node instanceof PhysicalPlan.HashJoin join && Pipeline.sharesTable(join)) {
                int id = buildOf(join);
                shared.put(id, requireNonNull(tables.get(id)));
                inputs.addAll(output(id).fetchedPieces());
                if (join.emitsBuildRowsLast()) {
                    output(id).fetchedPieces().forEach(Piece::makeFragile);
                    marks.put(id, matched.getOrDefault(id, new long[0]));
                }
            }
        }
        int reducers = RunStage.reducersOf(stage);
        int blocks = reducers > 1
                ? reducers
                : bundles.stream()
                        .mapToInt(bundle -> bundle.tasks().size())
                        .max()
                        .orElseThrow();
        return new RunStage(
                stage,
                layouts,
                shared,
                marks,
                queries.wantedTables(),
                blocks,
                mostCopiedBytes / bundles.size(),
                Workplace.needed(settings));
    }

    private Bundle withKeptSplits(Bundle bundle, Set<Piece> inputs) {
        UnaryOperator<Work> replaced = work -> {
            if (work instanceof Work.ReadSplit(KeptTable.Partition(KeptTable(var _, HeldRows held), int partition))
                    && held.elsewhere() instanceof KeptOutput kept) {
                if (inputs.addAll(kept.pieces())) {
                    lineage.watch(kept.pieces(), kept.isExact());
                }
                return new Work.ReadSplit(kept.split(partition));
            }
            return work;
        };
        return new Bundle(
                bundle.pipeline(),
                bundle.firstPartition(),
                bundle.tasks().stream()
                        .map(task -> task.stream().map(replaced).toList())
                        .toList(),
                bundle.reads());
    }

    private Piece finish(Started started) {
        await(started.job);
        for (RunStage.Report report : started.piece.finish()) {
            report.matched().forEach((id, marks) -> matched.merge(id, marks, Marks::union));
            Optimizations.current().add(report.techniques());
            report.additions().apply(wire);
        }
        return started.piece;
    }

    private void repair(Piece piece, String executor) {
        carrier.ledger().dropOutputsOn(executor);
        await(piece.stage().submit());
    }

    private void await(Carrier.Submitted job) {
        try {
            Jobs.await(
                    job,
                    () -> {
                        state.checkCancelled();
                        lineage.check();
                    },
                    wire);
            lineage.check();
        } catch (Backend.Unrepeatable changed) {
            throw hasResults ? Backend.Unrepeatable.failure() : changed;
        }
    }

    @Override
    public Map<Integer, RuntimeFilter> share(PhysicalPlan.HashJoin join) {
        int id = buildOf(join);
        Output rows = output(id);
        Table table = new Table(queries.newTable(), rows.layout(), rows.size().size(BlockRange.ofReducers(0, 1)));
        tables.put(id, table);
        if (join.runtimeFilters().isEmpty()) {
            return Map.of();
        } else if (!rows.fetchedPieces().isEmpty()) {
            return buildOnExecutors(join, table, rows.fetchedPieces());
        }
        try (TaskContext context = new TaskContext(
                0, settings.get(Setting.BATCH_SIZE), new Scratch(), memory, SpillFolders.of(settings), state)) {
            return SharedTables.build(join, table, carrier, Parallelism.NONE, context)
                    .runtimeFilters();
        }
    }

    private Map<Integer, RuntimeFilter> buildOnExecutors(PhysicalPlan.HashJoin join, Table table, List<Piece> inputs) {
        List<String> executors = carrier.executors();
        List<String> preferred = executors.isEmpty() || executors.size() > MOST_EAGER_BUILDS ? List.of("") : executors;
        List<byte[]> own = new ArrayList<>(Collections.nCopies(preferred.size(), new byte[0]));
        own.set(0, BuildTable.TELLING);
        // The probe side is still to run, and may hold what has no business here.
        PhysicalPlan.HashJoin alone = (PhysicalPlan.HashJoin) PhysicalPlans.withInputs(
                join, List.of(join.build(), new PhysicalPlan.Empty(join.probe().types())));
        byte[] common = Assignments.encode(
                new BuildTable(alone, table, queries.wantedTables(), Workplace.needed(settings)), wire);
        Map<Integer, byte[]> reports = new ConcurrentHashMap<>();
        lineage.watch(inputs, false);
        await(carrier.submit(
                new Carrier.Tasks(
                        "table of stage " + buildOf(join),
                        common,
                        own,
                        preferred,
                        inputs.stream().map(Piece::stage).toList()),
                false,
                reports::put));
        Map<Integer, RuntimeFilter> filters = new HashMap<>();
        for (byte[] encoded : reports.values()) {
            BuildTable.Report report = Wire.decodePlain(encoded, BuildTable.Report.class);
            filters.putAll(report.filters());
            state.profiler().metrics(buildOf(join)).addAll(report.metrics());
        }
        return filters;
    }

    @Override
    public boolean canShare(long rows, long bytes) {
        return bytes + INDEX_BYTES_PER_ROW * rows <= 2 * settings.get(Setting.LARGEST_BROADCAST);
    }

    @Override
    public ShuffleSize unshare(PhysicalPlan.ShuffleRead build) {
        dropTable(build.shuffle());
        return output(build.shuffle()).size();
    }

    @Override
    public void release(int shuffle) {
        dropTable(shuffle);
        outputs.remove(shuffle);
    }

    private void dropTable(int stage) {
        Optional.ofNullable(tables.remove(stage)).ifPresent(queries::dropTable);
        matched.remove(stage);
    }

    private static int buildOf(PhysicalPlan.HashJoin join) {
        return ((PhysicalPlan.ShuffleRead) join.build()).shuffle();
    }

    private Output output(int stage) {
        return requireNonNull(outputs.get(stage));
    }

    @Override
    public void close() {
        try (lineage) {
            tables.values().forEach(queries::dropTable);
        }
    }
}
