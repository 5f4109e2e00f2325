package dev.vonk.exec.task;

import dev.vonk.data.vector.Batch;
import dev.vonk.exec.aggregate.AggregateOperator;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.join.BuildSide.Use;
import dev.vonk.exec.join.MergeJoin;
import dev.vonk.exec.operator.ExpandOperator;
import dev.vonk.exec.operator.FilterOperator;
import dev.vonk.exec.operator.GenerateOperator;
import dev.vonk.exec.operator.LimitOperator;
import dev.vonk.exec.operator.Meters;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.ProjectOperator;
import dev.vonk.exec.operator.PythonOperators;
import dev.vonk.exec.operator.SampleOperator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.WriteOperator;
import dev.vonk.exec.operator.user.UserRowsOperator;
import dev.vonk.exec.scan.Scanner;
import dev.vonk.exec.scan.ScoutedSplits;
import dev.vonk.exec.scan.TopKScout;
import dev.vonk.exec.shuffle.ChunkingSink;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.exec.shuffle.ShuffleWriter;
import dev.vonk.exec.sort.CutOff;
import dev.vonk.exec.sort.SortOperator;
import dev.vonk.exec.window.GroupLimitOperator;
import dev.vonk.exec.window.WindowOperator;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Empty;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Expand;
import dev.vonk.plan.physical.PhysicalPlan.Filter;
import dev.vonk.plan.physical.PhysicalPlan.Generate;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.Sample;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import dev.vonk.plan.physical.PhysicalPlan.Unary;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.table.Split;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a task does, wherever it runs: chains up a pipeline's operators and feeds its work through them.
public final class TaskBody {
    /// Operators size their state for the rows that they know will come, up to this many.
    private static final int MOST_EXPECTED_ROWS = 1 << 18;
    private static final int BATCHES_PER_RESULT = 4;

    /// The blocks and tables of a job, as a back end makes them reachable from its tasks.
    public interface Environment {
        Shuffle shuffle(int id);

        /// The table of a join whose build side is a broadcast.
        BuildSide sharedTable(HashJoin join);

        /// Where the tasks of a partial top-K that run in one process tell each other how far they have got.
        default AtomicLong sharedCutOff(Sort sort) {
            return new AtomicLong(Long.MAX_VALUE);
        }

        /// All splits of a scan, if its tasks run in one process.
        default @Nullable ScoutedSplits sharedSplits(Scan scan) {
            return null;
        }
    }

    private final Stage stage;
    private final Pipeline pipeline;
    private final Environment environment;
    private final TaskContext context;
    private final ShuffleTraffic traffic = new ShuffleTraffic();
    private final Map<Integer, CutOff> cutOffs = new HashMap<>();
    private @Nullable ScoutedSplits scouted;

    public TaskBody(Stage stage, Pipeline pipeline, Environment environment, TaskContext context) {
        this.stage = stage;
        this.pipeline = pipeline;
        this.environment = environment;
        this.context = context;
    }

    /// Takes from `work` until it gives null. Unless the stage writes a shuffle, its rows go to `results`.
    public TaskMetrics run(Supplier<@Nullable Work> work, Consumer<Batch> results) {
        context.countWorkingMemory();
        feed(work, results);
        return TaskMetrics.of(stage, context.meters(), traffic);
    }

    private void feed(Supplier<@Nullable Work> work, Consumer<Batch> results) {
        Work part = work.get();
        if (part == null) {
            return;
        }
        Operator head =
                new ChunkingSink(stage.root().types(), BATCHES_PER_RESULT * context.batchSize(), context, results);
        Meters meters = context.meters();
        PhysicalPlan consumer = null;
        for (PhysicalPlan node : pipeline.operators()) {
            Operator next = meters.between(node, consumer, head);
            head = meters.on(node, () -> operator(node, part, next));
            consumer = node;
        }
        Operator first = meters.between(pipeline.source(), consumer, head);
        meters.on(pipeline.source(), () -> {
                    Consumer<Work> source = source(first);
                    for (Work next = part; next != null && first.wantsMore(); next = work.get()) {
                        source.accept(next);
                    }
                    return first;
                })
                .finish();
    }

    private Consumer<Work> source(Operator head) {
        return switch (pipeline.source()) {
            case Scan scan -> {
                Scanner scanner = new Scanner(scan, stage.runtimeFilters(), cutOffs, context);
                TopKScout scout = scouted == null ? null : TopKScout.ifItPays(scan, cutOffs, scouted, context);
                BiConsumer<Split, Operator> reader =
                        scout == null ? scanner::read : (split, target) -> scout.read(split, scanner, target);
                yield part -> reader.accept(((Work.ReadSplit) part).split(), head);
            }
            case HashJoin join -> {
                Parallelism.RangeBody owed = environment.sharedTable(join).owedRows(join, context, head);
                yield part -> owed.run(((Work.EmitBuildRows) part).from(), ((Work.EmitBuildRows) part).to());
            }
            case Empty _ -> _ -> {};
            default -> {
                Shuffle shuffle = shuffle(((ShuffleRead) pipeline.source()).shuffle());
                yield part -> ShuffleReader.read(shuffle, ((Work.ReadBlocks) part).range(), context, head);
            }
        };
    }

    private Operator operator(PhysicalPlan node, Work part, Operator next) {
        return switch (node) {
            case Filter filter -> new FilterOperator(filter, context, next);
            case Project project -> new ProjectOperator(project, context, next);
            case Expand expand -> new ExpandOperator(expand, context, next);
            case Aggregate aggregate -> new AggregateOperator(aggregate, expectedRows(aggregate, part), context, next);
            case HashJoin join
            when Pipeline.sharesTable(join) ->
                environment
                        .sharedTable(join)
                        .probe(join, pipeline.ignoresOrder() ? Use.SHARED : Use.SHARED_IN_ORDER, context, next);
            case HashJoin join -> joinOfPartition(join, (Work.ReadBlocks) part, next);
            case Sort sort -> sort(sort, part, next);
            case Window window -> new WindowOperator(window, expectedRows(window, part), context, next);
            case Limit limit -> new LimitOperator(limit, context, next);
            case Generate generate -> new GenerateOperator(generate, context, next);
            case PhysicalPlan.WindowGroupLimit limit -> new GroupLimitOperator(limit, context, next);
            case PhysicalPlan.Python python -> PythonOperators.provided().create(python, stage.id(), context, next);
            case PhysicalPlan.UserRows rows -> new UserRowsOperator(rows, context, next);
            case Sample sample -> new SampleOperator(sample, context, next);
            case Write write -> new WriteOperator(write, context, next);
            case Exchange exchange -> ShuffleWriter.of(exchange, shuffle(stage.id()), context);
            case Coalesce _ -> next;
            case Scan _, ShuffleRead _, Empty _, Union _ ->
                throw new IllegalArgumentException("not an operator: " + node);
        };
    }

    private Operator sort(Sort sort, Work part, Operator next) {
        AtomicLong reached = sort.partial() ? environment.sharedCutOff(sort) : new AtomicLong(Long.MAX_VALUE);
        SortOperator operator = new SortOperator(sort, reached, expectedRows(sort, part), context, next);
        int scanned = sort.limit() == Long.MAX_VALUE
                ? -1
                : PhysicalPlans.scannedPosition(
                        sort.input(), sort.keys().getFirst().position());
        if (scanned >= 0) {
            cutOffs.put(scanned, operator.cutOff());
            scouted = sort.partial() ? environment.sharedSplits((Scan) pipeline.source()) : null;
        }
        return operator;
    }

    private Shuffle shuffle(int id) {
        return traffic.counted(environment.shuffle(id));
    }

    private int expectedRows(Unary node, Work part) {
        return node.input() instanceof ShuffleRead && part instanceof Work.ReadBlocks blocks && context.hasRoom()
                ? (int) Math.min(blocks.rows(), MOST_EXPECTED_ROWS)
                : 0;
    }

    private Operator joinOfPartition(HashJoin join, Work.ReadBlocks probe, Operator next) {
        Shuffle build = shuffle(((ShuffleRead) join.build()).shuffle());
        return join.strategy() == JoinStrategy.SORT_MERGE
                ? MergeJoin.of(join, build, probe.partner(), probe.rows(), context, next)
                : BuildSide.of(join, build, probe.partner(), Parallelism.NONE, context)
                        .probe(join, Use.ALONE, context, next);
    }
}
