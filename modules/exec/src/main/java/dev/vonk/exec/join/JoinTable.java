package dev.vonk.exec.join;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesBuilder;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The build side of a hash join: its columns, whole, and an index from keys to rows. All tasks of a stage may share
/// it.
public final class JoinTable {
    private static final int ROWS_WORTH_A_THREAD = 1 << 14;

    private final int size;
    private final List<FlatVector> columns;
    private final KeyIndex index;
    private final SlotRows slotRows;
    private final boolean hasNullKey;
    private final Map<Integer, RuntimeFilter> runtimeFilters = new HashMap<>();
    /// Which rows have found a match. Threads only ever write `true`, so they need no lock.
    private final boolean[] matched;

    /// `blocks` own their memory.
    public JoinTable(HashJoin join, List<Batch> blocks, Parallelism parallelism, MemoryPool memory) {
        List<DataType> types = join.build().types();
        size = Math.toIntExact(blocks.stream().mapToLong(Batch::size).sum());
        memory.reserve(blocks.stream().mapToLong(Batch::bytes).sum());
        boolean pads = join.kind().outputsRight() && join.keepsUnmatchedProbeRows();
        columns = concatenate(types, blocks, size, pads, size < ROWS_WORTH_A_THREAD ? Parallelism.NONE : parallelism);
        matched = new boolean[join.emitsBuildRowsLast() ? size : 0];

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

        KeyRange range = hasOneIntegerKey(join) && !members.isEmpty()
                ? KeyRange.of((LongVector) keys.getFirst(), members)
                : null;
        KeyBitmap set = range == null ? null : KeyBitmap.of((LongVector) keys.getFirst(), members, range);
        int[] slots = new int[size];
        boolean unique;
        if (keys.isEmpty()) {
            index = new KeyIndex.Keyless(size > 0);
            unique = size == 1;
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
        slotRows = SlotRows.of(slots, members, index.slotCount(), unique, parallelism);
        memory.reserve(index.bytes() + slotRows.bytes() + matched.length);

        for (FilterLink link : join.runtimeFilters()) {
            DataType type = types.get(join.keys().get(link.position()).build());
            RuntimeFilter filter = set != null
                    ? new RuntimeFilter(type, range, set, new long[0])
                    : RuntimeFilter.of(type, keys.get(link.position()), members);
            runtimeFilters.put(link.filter(), filter);
            memory.reserve(set != null ? 0 : filter.bytes());
        }
    }

    private static boolean hasOneIntegerKey(HashJoin join) {
        if (join.keys().size() != 1) {
            return false;
        }
        JoinKey key = join.keys().getFirst();
        return !key.nullSafe()
                && RuntimeFilter.isInteger(join.build().types().get(key.build()))
                && RuntimeFilter.isInteger(join.probe().types().get(key.probe()));
    }

    /// If the join `pads` probe rows that have no match, each column gets a null after its last row for that.
    private static List<FlatVector> concatenate(
            List<DataType> types, List<Batch> blocks, int size, boolean pads, Parallelism parallelism) {
        FlatVector[] columns = new FlatVector[types.size()];
        parallelism.forEach(columns.length, position -> {
            VectorBuilder builder = VectorBuilder.of(types.get(position), size + 1);
            if (builder instanceof BytesBuilder strings) {
                strings.reserveBytes(blocks.stream()
                        .mapToLong(block -> block.column(position).bytes() - 8L * block.size())
                        .sum());
            }
            blocks.forEach(block -> builder.append(block.column(position)));
            if (pads) {
                builder.appendValue(null);
            }
            columns[position] = builder.build();
        });
        return List.of(columns);
    }

    public int size() {
        return size;
    }

    /// By the filters' numbers.
    public Map<Integer, RuntimeFilter> runtimeFilters() {
        return runtimeFilters;
    }

    /// A column's values at `rows`, with no copy. Row number [#size] is all nulls in a join that pads.
    Vector column(int position, int[] rows, int count) {
        FlatVector column = columns.get(position);
        return column.size() == 1 ? new ConstantVector(column, count) : new DictionaryVector(column, rows, count);
    }

    KeyIndex index() {
        return index;
    }

    SlotRows slotRows() {
        return slotRows;
    }

    boolean hasNullKey() {
        return hasNullKey;
    }

    boolean[] matched() {
        return matched;
    }
}
