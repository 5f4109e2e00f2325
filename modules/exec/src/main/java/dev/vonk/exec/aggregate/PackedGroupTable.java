package dev.vonk.exec.aggregate;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.exec.key.Keys;
import dev.vonk.plan.optimization.Optimization;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Groups several fixed-width keys as one word, for as long as their ranges allow. Then it becomes a table of tuples.
final class PackedGroupTable implements GroupTable {
    /// Packing this many groups anew is slow enough to leave more room.
    private static final int MANY_GROUPS = 1 << 14;

    private static final int ROWS_AT_ONCE = 1 << 13;

    private final List<DataType> types;
    private final int expectedGroups;
    private GroupTable table;
    /// Absent once the table holds tuples.
    private @Nullable KeyPacking packing;

    PackedGroupTable(List<DataType> types, int expectedGroups) {
        this.types = types;
        this.expectedGroups = expectedGroups;
        table = new LongGroupTable(SimpleType.LONG, expectedGroups);
        packing = KeyPacking.none(types.size());
    }

    @Override
    public int[] groupsOf(Batch batch, Scratch scratch) {
        if (packing == null) {
            return table.groupsOf(batch, scratch);
        }
        List<FlatVector> keys = Keys.normalize(types, batch.columns(), scratch);
        long[] words = packing.pack(keys, batch.size(), scratch);
        if (words == null) {
            widen(packing, keys);
            return groupsOf(batch, scratch);
        }
        return table.groupsOf(asKey(words, batch.size()), scratch);
    }

    /// Makes room for `more`. The groups keep their numbers.
    private void widen(KeyPacking old, List<FlatVector> more) {
        Batch known = keys();
        packing = (known.size() == 0 ? KeyPacking.none(types.size()) : old)
                .widened(known.columns(), more, known.size() < MANY_GROUPS ? 1 : 2);
        if (packing == null || !Optimization.PACK_GROUP_KEYS.applies()) {
            TupleGroupTable tuples = new TupleGroupTable(types, expectedGroups);
            tuples.adopt(known);
            table = tuples;
            packing = null;
        } else if (known.size() > 0) {
            table.clear();
            addAgain(known, packing);
        }
    }

    private void addAgain(Batch known, KeyPacking wider) {
        Scratch scratch = new Scratch();
        for (int from = 0; from < known.size(); from += ROWS_AT_ONCE) {
            long mark = scratch.mark();
            Batch part = known.slice(from, Math.min(ROWS_AT_ONCE, known.size() - from), scratch);
            long[] words = requireNonNull(wider.pack(part.columns(), part.size(), scratch));
            var _ = table.groupsOf(asKey(words, part.size()), scratch);
            scratch.release(mark);
        }
    }

    private static Batch asKey(long[] words, int size) {
        return new Batch(List.of(new LongVector(words, null, size)), size);
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public Batch keys() {
        Batch held = table.keys();
        return packing == null
                ? held
                : new Batch(packing.unpack(((LongVector) held.column(0)).values(), held.size()), held.size());
    }

    @Override
    public void clear() {
        table.clear();
    }

    /// With the room that unpacking the keys will take.
    @Override
    public long bytes() {
        return table.bytes() + (packing == null ? 0 : (long) Long.BYTES * types.size() * size());
    }
}
