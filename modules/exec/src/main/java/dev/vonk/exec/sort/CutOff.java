package dev.vonk.exec.sort;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.functions.collation.Collations;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// How far a top-K has got: the first key of the last row that it would keep now. No row whose first key sorts later
/// can be among the first, so the scan that feeds it need not read the rest of such a row.
public final class CutOff {
    private final KeyOrder order;
    private final DataType type;
    private final long limit;
    private final AtomicLong reached;

    /// @param reached the key's prefix, which the tasks of one top-K may share
    CutOff(KeyOrder order, DataType firstKeyType, long limit, AtomicLong reached) {
        this.limit = limit;
        this.reached = reached;
        this.order = order;
        type = firstKeyType;
    }

    /// How many rows the top-K keeps.
    public long limit() {
        return limit;
    }

    /// As [KeyOrder#prefixes].
    public long[] prefixes(Vector keys, Scratch scratch) {
        return order.prefixes(keys, scratch);
    }

    void moveTo(Vector lastKey, Scratch scratch) {
        moveTo(prefixes(lastKey, scratch)[0]);
    }

    /// Says that [#limit] of the top-K's rows have this prefix or a smaller one.
    public void moveTo(long prefix) {
        reached.accumulateAndGet(prefix, Math::min);
    }

    /// Whether a row with this prefix may still be among the first.
    public boolean admits(long prefix) {
        return prefix <= reached.get();
    }

    public boolean isOnStrings() {
        return type.layout() == Layout.BYTES;
    }

    /// The rows with these first keys that may still be among the first.
    public Selection select(Vector keys, Scratch scratch) {
        long prefix = reached.get();
        if (prefix == Long.MAX_VALUE) {
            return Selection.all(keys.size());
        }
        long[] prefixes = prefixes(keys, scratch);
        int[] rows = scratch.ints(keys.size());
        int count = 0;
        for (int i = 0; i < keys.size(); i++) {
            if (prefixes[i] <= prefix) {
                rows[count++] = i;
            }
        }
        return new Selection(rows, count);
    }

    public boolean mayMatch(ColumnStatistics keys, Scratch scratch) {
        Ordering first = order.keys().getFirst();
        Object best = first.ascending() ? keys.min() : keys.max();
        return best == null
                || reached.get() == Long.MAX_VALUE
                || (first.nullsFirst() && keys.nulls() != 0)
                || Collations.isCollated(type)
                || !select(Values.toVector(type, List.of(best)), scratch).isEmpty();
    }
}
