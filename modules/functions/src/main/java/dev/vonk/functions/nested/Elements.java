package dev.vonk.functions.nested;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Ordering;
import org.jspecify.annotations.Nullable;

/// Compares, sorts and matches the elements of lists, each of which is known by its position in their vector.
public final class Elements {
    /// Up to this many are quickest to handle by comparing each with the others.
    private static final int FEW = 16;

    private final FlatVector values;
    private final Ordering ordering;
    private final Scratch scratch;

    /// Numbers that are ordered as the elements are, where the type has such.
    private final long @Nullable [] ranks;

    private final long @Nullable [] nulls;
    private final int direction;
    private final int nullOrder;

    private Elements(
            DataType type,
            Vector elements,
            boolean zerosDiffer,
            boolean ascending,
            boolean nullsFirst,
            Scratch scratch) {
        FlatVector flat = elements.flatten(scratch);
        this.values = flat;
        this.ordering = Ordering.of(type);
        this.scratch = scratch;
        this.nulls = flat.nulls();
        this.direction = ascending ? 1 : -1;
        this.nullOrder = nullsFirst ? -1 : 1;
        this.ranks = flat instanceof LongVector longs
                ? type.isFloating() ? floatingRanks(longs, zerosDiffer, scratch) : longs.values()
                : null;
    }

    static Elements inOrder(DataType type, Vector elements, boolean ascending, boolean nullsFirst, Scratch scratch) {
        return new Elements(type, elements, false, ascending, nullsFirst, scratch);
    }

    /// For each element of `packed`, the position of the first one in its list that equals it. Null equals null,
    /// and NaN equals NaN.
    ///
    /// @param zerosDiffer whether -0.0 and 0.0 are two values, as they are to Spark's set functions
    public static int[] firstEquals(DataType type, ListVector packed, boolean zerosDiffer, Scratch scratch) {
        Elements elements = new Elements(type, packed.elements(), zerosDiffer, true, true, scratch);
        int size = packed.elements().size();
        int[] firsts = scratch.ints(size);
        long[] prints = Fingerprints.of(elements.ordering, elements.values, scratch);
        int[] order = null;
        for (int row = 0; row < packed.size(); row++) {
            int from = packed.starts()[row];
            int to = Lists.end(packed, row);
            if (to - from <= FEW) {
                // A bit for each fingerprint that has been seen spares most elements the search.
                long seen = 0;
                for (int i = from; i < to; i++) {
                    long bit = 1L << (prints[i] * 0x9E3779B97F4A7C15L >>> 58);
                    int first = (seen & bit) == 0 ? i : from;
                    while (first < i && (prints[first] != prints[i] || elements.compare(first, i) != 0)) {
                        first++;
                    }
                    firsts[i] = first;
                    seen |= bit;
                }
                continue;
            }
            order = order == null ? scratch.ints(size) : order;
            elements.sort(order, from, to);
            for (int i = from; i < to; i++) {
                boolean repeats = i > from && elements.compare(order[i - 1], order[i]) == 0;
                firsts[order[i]] = repeats ? firsts[order[i - 1]] : order[i];
            }
        }
        return firsts;
    }

    /// The elements that are the first of their kind, from the result of [#firstEquals].
    public static Selection distinct(int[] firsts, int size, Scratch scratch) {
        int[] kept = scratch.ints(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            kept[count] = i;
            count += firsts[i] == i ? 1 : 0;
        }
        return new Selection(kept, count);
    }

    int compare(int left, int right) {
        if (nulls != null && (Bitmaps.get(nulls, left) || Bitmaps.get(nulls, right))) {
            return Bitmaps.get(nulls, left) == Bitmaps.get(nulls, right)
                    ? 0
                    : Bitmaps.get(nulls, left) ? nullOrder : -nullOrder;
        }
        return direction
                * (ranks != null
                        ? Long.compare(ranks[left], ranks[right])
                        : Integer.signum(ordering.compare(values, left, values, right)));
    }

    /// The positions of all elements, with those of each list in order.
    int[] sortEach(ListVector packed) {
        int[] order = scratch.ints(values.size());
        for (int row = 0; row < packed.size(); row++) {
            sort(order, packed.starts()[row], Lists.end(packed, row));
        }
        return order;
    }

    /// Writes the positions `from..to` to the same range of `order`, sorted. Equal elements keep their order.
    private void sort(int[] order, int from, int to) {
        if (to - from <= FEW) {
            for (int next = from; next < to; next++) {
                int at = next;
                for (; at > from && compare(order[at - 1], next) > 0; at--) {
                    order[at] = order[at - 1];
                }
                order[at] = next;
            }
            return;
        }
        int middle = (from + to) >>> 1;
        sort(order, from, middle);
        sort(order, middle, to);
        long mark = scratch.mark();
        int[] lower = scratch.ints(middle - from);
        System.arraycopy(order, from, lower, 0, middle - from);
        for (int left = 0, right = middle, at = from; left < middle - from; at++) {
            order[at] = right < to && compare(order[right], lower[left]) < 0 ? order[right++] : lower[left++];
        }
        scratch.release(mark);
    }

    private static long[] floatingRanks(LongVector doubles, boolean zerosDiffer, Scratch scratch) {
        long[] ranks = scratch.longs(doubles.size());
        for (int i = 0; i < doubles.size(); i++) {
            long bits = doubles.values()[i];
            ranks[i] = zerosDiffer && bits == Long.MIN_VALUE ? -1 : Ordering.rank(Double.longBitsToDouble(bits));
        }
        return ranks;
    }
}
