package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.kernel.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The least or the greatest value of each group, and the rows of each batch that have become it.
final class Contest {
    /// The values of fewer groups stay in the processor's cache.
    private static final int MANY_GROUPS = 1 << 12;

    private final Ordering ordering;
    private final int direction;
    /// What a comparison with the holder must give, at the least, for a row to take its place.
    private final int leastWinning;

    private final ChosenValues chosen;
    /// For numbers, and strings in binary order: a rank that each group's choice has reached. Most rows fall short of
    /// it, and need no look at the chosen value.
    private long @Nullable [] reached;

    private int groupCount;

    Contest(DataType type, boolean wantsGreatest, boolean laterWinsTies) {
        ordering = Ordering.of(type);
        direction = wantsGreatest ? 1 : -1;
        leastWinning = laterWinsTies ? 0 : 1;
        chosen = new ChosenValues(type);
        boolean ranked =
                type.layout() == Layout.LONG || (type.layout() == Layout.BYTES && !Collations.isCollated(type));
        reached = ranked ? new long[0] : null;
    }

    void grow(int count) {
        groupCount = Math.max(groupCount, count);
        chosen.grow(count);
        reached = reached == null ? null : Groups.withRoom(reached, count);
    }

    /// Takes the rows `offered` of `values`, none of which is null. Returns those that beat their group's value.
    Selection add(int[] groups, FlatVector values, Selection offered, Scratch scratch) {
        Selection candidates = reached == null ? offered : candidates(groups, values, offered, reached, scratch);
        int[] rows = candidates.rows();
        FlatVector stored = chosen.stored();
        if (groupCount > MANY_GROUPS) {
            chosen.fetch(Groups.take(groups, values.size(), candidates, scratch), candidates.count(), scratch);
        }
        int[] winners = scratch.ints(candidates.count());
        int count = 0;
        for (int i = 0; i < candidates.count(); i++) {
            int row = rows[i];
            int position = chosen.position(groups[row]);
            if (position == ChosenValues.NONE
                    || (position < 0 ? beats(values, row, values, ~position) : beats(values, row, stored, position))) {
                chosen.choose(groups[row], row);
                winners[count++] = row;
            }
        }
        chosen.commit(values, scratch);
        return new Selection(winners, count);
    }

    /// The rows that have their group's highest rank, once the whole batch has counted.
    private Selection candidates(int[] groups, FlatVector values, Selection offered, long[] highest, Scratch scratch) {
        int[] rows = offered.rows();
        long[] ranks = ranks(values, scratch);
        for (int i = 0; i < offered.count(); i++) {
            int group = groups[rows[i]];
            highest[group] = Math.max(highest[group], ranks[rows[i]]);
        }
        int[] kept = scratch.ints(offered.count());
        int count = 0;
        for (int i = 0; i < offered.count(); i++) {
            int row = rows[i];
            kept[count] = row;
            count += (int) (~(ranks[row] - highest[groups[row]]) >>> 63);
        }
        return new Selection(kept, count);
    }

    /// Numbers from zero up that never fall as the values get better.
    private long[] ranks(FlatVector values, Scratch scratch) {
        long[] ranks = scratch.longs(values.size());
        long flip = direction >> 1;
        if (values instanceof BytesVector strings) {
            for (int row = 0; row < strings.size(); row++) {
                ranks[row] = (strings.prefix(row) ^ flip) >>> 1;
            }
        } else if (values instanceof LongVector(long[] entries, var _, int size)) {
            for (int row = 0; row < size; row++) {
                ranks[row] = (ordering.rankOfEntry(entries[row]) ^ Long.MIN_VALUE ^ flip) >>> 1;
            }
        }
        return ranks;
    }

    private boolean beats(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        return Integer.signum(ordering.compare(left, leftRow, right, rightRow)) * direction >= leastWinning;
    }

    FlatVector vector(int from, int count, Scratch scratch) {
        return chosen.vector(from, count, scratch);
    }

    void clear() {
        chosen.clear();
        if (reached != null) {
            Arrays.fill(reached, 0, groupCount, 0);
        }
        groupCount = 0;
    }

    long bytes() {
        return chosen.bytes() + (reached == null ? 0 : 8L * reached.length);
    }
}
