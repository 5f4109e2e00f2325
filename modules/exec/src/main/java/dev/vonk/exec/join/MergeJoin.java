package dev.vonk.exec.join;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.exec.sort.SortOperator;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The sort-merge join of one task's rows. Both sides are sorted, on disk if need be. The build side is then taken a
/// *stretch* at a time: about a batch of rows, ending where a key ends. Each stretch meets the probe rows up to its
/// last key, and is then done with. What becomes of pairs and of unmatched rows is the same as in a hash join.
public final class MergeJoin extends Transform {
    private static final int MOST_EXPECTED_ROWS = 1 << 17;

    private final HashJoin join;
    private final KeyOrder buildOrder;
    private final KeyOrder probeOrder;
    /// The sorted build rows.
    private final List<Supplier<Batch>> pages = new ArrayList<>();
    private final BlockStore store;

    /// Where the next stretch starts.
    private int nextPage;

    private int nextRow;
    private @Nullable Stretch stretch;

    /// @param lastKey of one row, or null if no stretch follows
    private record Stretch(Operator joiner, @Nullable List<FlatVector> lastKey, MemoryPool memory) {}

    private record Part(Supplier<Batch> page, int from, int to) {}

    private MergeJoin(HashJoin join, TaskContext context, Operator next) {
        super(context, next);
        this.join = join;
        buildOrder = order(join, true);
        probeOrder = order(join, false);
        store = context.newBlockStore();
    }

    /// Sorts the build side's `blocks`, and returns the operator that takes the probe rows in any order.
    public static Operator of(
            HashJoin join, Shuffle build, BlockRange blocks, long probeRows, TaskContext context, Operator next) {
        MergeJoin merge = new MergeJoin(join, context, next);
        Operator buildSort =
                sort(join.build(), merge.buildOrder, build.size(blocks).rows(), context, Operator.of(merge::keep));
        ShuffleReader.read(build, blocks, context, buildSort);
        buildSort.finish();
        return sort(join.probe(), merge.probeOrder, probeRows, context, merge);
    }

    private static Operator sort(PhysicalPlan side, KeyOrder order, long rows, TaskContext context, Operator next) {
        int expected = (int) Math.min(rows, MOST_EXPECTED_ROWS);
        return new SortOperator(side.types(), order.keys(), Long.MAX_VALUE, expected, context, next);
    }

    static KeyOrder order(HashJoin join, boolean ofBuildSide) {
        return new KeyOrder(
                join.keys().stream()
                        .map(key -> new Ordering(ofBuildSide ? key.build() : key.probe(), true, true))
                        .toList(),
                (ofBuildSide ? join.build() : join.probe()).types());
    }

    private void keep(Batch sorted) {
        pages.add(store.keep(sorted.copy(join.build().types())));
    }

    @Override
    public void push(Batch probe) {
        List<FlatVector> keys = probeOrder.keysOf(probe, scratch);
        for (int from = 0; from < probe.size() && wantsMore(); ) {
            Stretch current = stretch != null ? stretch : nextStretch();
            int end = current.lastKey == null ? probe.size() : endOfKey(current.lastKey, keys, from, probe.size());
            ShuffleReader.push(probe, from, end, context, current.joiner);
            if (end < probe.size()) {
                close(current);
            }
            from = end;
        }
    }

    @Override
    protected void drain() {
        if (stretch != null) {
            close(stretch);
        }
        while (nextPage < pages.size() && join.emitsBuildRowsLast() && wantsMore()) {
            close(nextStretch());
        }
    }

    private void close(Stretch done) {
        done.joiner.finish();
        done.memory.close();
        stretch = null;
    }

    /// The rest of a page, and the rows of later pages that have its last key.
    private Stretch nextStretch() {
        context.checkCancelled();
        List<Part> parts = new ArrayList<>();
        List<FlatVector> lastKey = null;
        long rows = 0;
        long bytes = 0;
        while (nextPage < pages.size()) {
            Batch page = pages.get(nextPage).get();
            int end = page.size();
            if (lastKey == null) {
                lastKey = buildOrder.keysOf(page.slice(end - 1, 1, new Scratch()), new Scratch());
            } else {
                end = canMatch(lastKey) ? endOfKey(lastKey, buildOrder.keysOf(page, new Scratch()), 0, end) : 0;
            }
            if (end > nextRow) {
                parts.add(new Part(pages.get(nextPage), nextRow, end));
                rows += end - nextRow;
                bytes += page.bytes() * (end - nextRow) / page.size();
            }
            nextRow = end < page.size() ? end : 0;
            if (end < page.size()) {
                break;
            }
            nextPage++;
        }
        BuildRows build = new BuildRows(
                join,
                rows,
                bytes,
                consumer ->
                        parts.forEach(part -> consumer.accept(new Shuffle.Block(part.page.get(), part.from, part.to))));
        MemoryPool memory = context.newPool();
        // Only one key's rows can be so many that they might not fit.
        BuildSide table =
                parts.size() <= 2 ? build.table(build.newMarks()) : build.build(Parallelism.NONE, memory, context);
        stretch = new Stretch(
                table.probe(join, BuildSide.Use.ALONE, context, downstream()),
                nextPage < pages.size() ? lastKey : null,
                memory);
        return stretch;
    }

    /// Rows with a null key need not stay together, and there may be very many.
    private boolean canMatch(List<FlatVector> key) {
        return IntStream.range(0, key.size())
                .allMatch(i -> join.keys().get(i).nullSafe() || !key.get(i).isNull(0));
    }

    /// The first of the sorted rows `from..to` that comes after `key`.
    private int endOfKey(List<FlatVector> key, List<FlatVector> sorted, int from, int to) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (buildOrder.compare(sorted, middle, key, 0, 0) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
