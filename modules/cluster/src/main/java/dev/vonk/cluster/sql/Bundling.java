package dev.vonk.cluster.sql;

import dev.vonk.engine.scheduler.Backend;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.table.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/// Deals our tasks out to Spark's. Ours are sized for the processor's cache and cost nothing to start, while one of
/// Spark's costs milliseconds.
///
/// @param sizes of the finished stages, by their numbers
record Bundling(int slots, IntFunction<ShuffleSize> sizes) {
    private static final int MOST_ROUNDS = 4;
    private static final long ROWS_WORTH_A_TASK = 1 << 19;

    /// A retry repeats no more than this, unless one of our tasks is larger.
    private static final long MOST_ROWS = 1 << 24;

    /// Counts so that a task's blocks can be fetched together.
    private static final long SHUFFLED_BYTES_PER_ROW = 4;

    /// Opening a split costs about as much as this many rows.
    private static final long ROWS_PER_SPLIT = 1 << 14;

    /// In the order of the partitions.
    List<Bundle> of(Backend.TaskSet set, Pipeline pipeline) {
        List<List<Work>> tasks = set.tasks();
        long[] before = new long[tasks.size() + 1];
        for (int i = 0; i < tasks.size(); i++) {
            before[i + 1] = before[i] + Math.min(MOST_ROWS, weight(tasks.get(i), pipeline));
        }
        boolean runsUserCode = pipeline.operators().stream()
                .anyMatch(node -> node instanceof PhysicalPlan.Python || node instanceof PhysicalPlan.UserRows);
        long total = before[tasks.size()];
        int rounds = runsUserCode ? MOST_ROUNDS : Math.clamp(total / ROWS_WORTH_A_TASK / slots, 1, MOST_ROUNDS);
        int count = (int) Math.min(tasks.size(), Math.max((long) rounds * slots, Math.ceilDiv(total, MOST_ROWS)));
        // Each round's tasks are smaller than those before, so that no slot is left waiting long for the last.
        IntUnaryOperator share = bundle -> count > rounds * slots ? 1 : rounds - bundle / slots;
        double shares = IntStream.range(0, count).map(share).sum();
        List<Bundle> bundles = new ArrayList<>();
        long dealt = 0;
        for (int from = 0; from < tasks.size(); ) {
            dealt += share.applyAsInt(bundles.size());
            int last = tasks.size() - (count - bundles.size() - 1);
            int to = from + 1;
            while (to < last
                    && (last == tasks.size() || (before[to] + before[to + 1]) / 2.0 <= total * (dealt / shares))) {
                to++;
            }
            List<List<Work>> own = tasks.subList(from, to);
            bundles.add(
                    set.interchangeable()
                            ? bundle(
                                    set,
                                    bundles.size(),
                                    List.of(own.stream().flatMap(List::stream).toList()),
                                    pipeline)
                            : bundle(set, from, own, pipeline));
            from = to;
        }
        return bundles;
    }

    /// One for each of our tasks.
    List<Bundle> apart(Backend.TaskSet set, Pipeline pipeline) {
        return IntStream.range(0, set.tasks().size())
                .mapToObj(task -> bundle(set, task, List.of(set.tasks().get(task)), pipeline))
                .toList();
    }

    private Bundle bundle(Backend.TaskSet set, int offset, List<List<Work>> tasks, Pipeline pipeline) {
        Map<Integer, Map<BlockRange, Shuffle.Size>> reads = new HashMap<>();
        tasks.forEach(task -> task.forEach(work -> forEachRead(
                work,
                pipeline,
                (stage, range) -> reads.computeIfAbsent(stage, _ -> new HashMap<>())
                        .put(range, sizes.apply(stage).size(range)))));
        return new Bundle(set.pipeline(), set.firstPartition() + offset, tasks, reads);
    }

    private long weight(List<Work> task, Pipeline pipeline) {
        long[] rows = {1};
        for (Work work : task) {
            switch (work) {
                case Work.ReadSplit(Split split) ->
                    rows[0] += ROWS_PER_SPLIT + Math.clamp(split.estimatedRows(), 0, MOST_ROWS);
                case Work.EmitBuildRows(int from, int to) -> rows[0] += to - from;
                case Work.ReadBlocks _ ->
                    forEachRead(work, pipeline, (stage, range) -> {
                        Shuffle.Size size = sizes.apply(stage).size(range);
                        rows[0] += Math.max(size.rows(), size.bytes() / SHUFFLED_BYTES_PER_ROW);
                    });
            }
        }
        return rows[0];
    }

    private static void forEachRead(Work work, Pipeline pipeline, BiConsumer<Integer, BlockRange> read) {
        if (work instanceof Work.ReadBlocks blocks && pipeline.source() instanceof PhysicalPlan.ShuffleRead source) {
            read.accept(source.shuffle(), blocks.range());
            if (!pipeline.operators().isEmpty()
                    && pipeline.operators().getLast() instanceof PhysicalPlan.HashJoin join
                    && !Pipeline.sharesTable(join)) {
                read.accept(((PhysicalPlan.ShuffleRead) join.build()).shuffle(), blocks.partner());
            }
        }
    }
}
