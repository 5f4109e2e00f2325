package dev.vonk.exec.join;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.functions.eval.IntegerFilters;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The build side of a hash join: its columns, whole, and an index from keys to rows. All tasks of a stage may share
/// it.
public final class JoinTable implements BuildSide {
    private static final int ROWS_PER_BATCH = 1 << 15;

    private final int size;
    private final List<FlatVector> columns;
    private final KeyIndex index;
    private final SlotRows slotRows;
    private final @Nullable RangeIndex ranges;
    private final boolean hasNullKey;
    private final Map<Integer, RuntimeFilter> runtimeFilters = new HashMap<>();
    /// Which rows have found a match. Threads only ever write `true`, so they need no lock.
    private final boolean[] matched;

    private long indexBytes;

    /// `matched` has an entry for each row if the join emits build rows last. Keys are ranked only if that takes
    /// at most `bitmapRoom` bytes.
    JoinTable(
            HashJoin join,
            List<FlatVector> columns,
            int size,
            boolean[] matched,
            long bitmapRoom,
            Parallelism parallelism) {
        List<DataType> types = join.build().types();
        this.columns = columns;
        this.size = size;
        this.matched = matched;
        Scratch heap = new Scratch();
        List<FlatVector> keys = new ArrayList<>();
        long[] unmatchable = null;
        for (JoinKey key : join.keys()) {
            keys.add(Keys.normalize(types.get(key.build()), columns.get(key.build()), heap));
            unmatchable = key.nullSafe()
                    ? unmatchable
                    : Bitmaps.or(unmatchable, keys.getLast().nulls(), size, heap);
        }
        Selection members = Selection.notNull(unmatchable, size, heap);
        hasNullKey = !members.isAll(size);

        boolean merges = join.strategy() == JoinStrategy.SORT_MERGE;
        KeyRange range = !merges && hasOneIntegerKey(join) && !members.isEmpty()
                ? KeyRange.of((LongVector) keys.getFirst(), members)
                : null;
        KeyBitmap set =
                range == null || KeyIndex.Ranked.bytesFor(range) > bitmapRoom || !Optimization.RANK_DENSE_KEYS.applies()
                        ? null
                        : KeyBitmap.of((LongVector) keys.getFirst(), members, range);
        int[] slots = new int[size];
        boolean unique;
        if (keys.isEmpty()) {
            index = new KeyIndex.Keyless(size > 0);
            unique = size == 1;
        } else if (merges) {
            index = SortedKeys.of(MergeJoin.order(join, true), keys, members, slots);
            unique = index.slotCount() == members.count();
        } else if (set != null) {
            KeyIndex.Ranked ranked = KeyIndex.Ranked.of(set);
            long[] values = ((LongVector) keys.getFirst()).values();
            Parallelism.forRanges(parallelism, size, (from, to) -> ranked.find(values, from, to, slots));
            index = ranked;
            unique = ranked.slotCount() == members.count();
        } else {
            index = KeyIndex.Hashed.of(keys, members, slots, parallelism);
            unique = Arrays.stream(members.rows(), 0, members.count()).allMatch(row -> slots[row] == row);
        }
        ranges = keys.isEmpty() ? RangeIndex.of(join, columns, size) : null;
        slotRows = ranges != null
                ? new SlotRows(new int[] {0, size}, ranges.rows(), false)
                : SlotRows.of(slots, members, index.slotCount(), unique, parallelism);
        indexBytes = index.bytes() + slotRows.bytes() + matched.length + (ranges == null ? 0 : 16L * size);

        for (FilterLink link : join.runtimeFilters()) {
            DataType type = types.get(join.keys().get(link.position()).build());
            RuntimeFilter filter = set != null
                    ? RuntimeFilter.exactly(type, range, set)
                    : RuntimeFilter.of(type, keys.get(link.position()), members);
            runtimeFilters.put(link.filter(), filter);
            indexBytes += set != null ? 0 : filter.bytes();
        }
    }

    static boolean hasOneIntegerKey(HashJoin join) {
        if (join.keys().size() != 1) {
            return false;
        }
        JoinKey key = join.keys().getFirst();
        return !key.nullSafe()
                && IntegerFilters.isInteger(join.build().types().get(key.build()))
                && IntegerFilters.isInteger(join.probe().types().get(key.probe()));
    }

    /// The memory that it takes besides its columns.
    long indexBytes() {
        return indexBytes;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Map<Integer, RuntimeFilter> runtimeFilters() {
        return runtimeFilters;
    }

    @Override
    public void forEachBatch(Consumer<Batch> consumer) {
        Batch rows = new Batch(List.copyOf(columns), size + 1);
        for (int from = 0; from < size; from += ROWS_PER_BATCH) {
            consumer.accept(rows.slice(from, Math.min(ROWS_PER_BATCH, size - from), new Scratch()));
        }
    }

    @Override
    public Operator probe(HashJoin join, Use use, TaskContext context, Operator next) {
        return JoinOperator.of(join, this, use == Use.ALONE, null, context, next);
    }

    @Override
    public Parallelism.RangeBody owedRows(HashJoin join, TaskContext context, Operator next) {
        return JoinOperator.of(join, this, false, null, context, next)::emitBuildRows;
    }

    /// A column's values at `rows`, with no copy. Row number [#size] is all nulls in a join that pads.
    Vector column(int position, int[] rows, int count) {
        FlatVector column = columns.get(position);
        return column.size() == 1 ? new ConstantVector(column, count) : new DictionaryVector(column, rows, count);
    }

    /// The values of the first row.
    List<FlatVector> firstRow() {
        return columns.stream()
                .map(column -> column.take(new int[1], 1, new Scratch()))
                .toList();
    }

    KeyIndex index() {
        return index;
    }

    @Nullable
    RangeIndex ranges() {
        return ranges;
    }

    SlotRows slotRows() {
        return slotRows;
    }

    boolean hasNullKey() {
        return hasNullKey;
    }

    public boolean[] matched() {
        return matched;
    }
}
