package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.buffer.Extremes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Something to sort rows by, as a small number for each, so that a sort is one counting pass.
sealed interface OrderKey {
    int MOST_CODES = 1 << 16;

    /// The codes, each below [#MOST_CODES], of `rows`.
    char[] codes(HeldRows held, int[] rows, Scratch scratch);

    /// A column's values. Numbers that span more than `ranges` are cut into at most so many, of equal width.
    record OfColumn(int field, int ranges) implements OrderKey {
        private static final int STEP = 2048;

        @Override
        public char[] codes(HeldRows held, int[] rows, Scratch scratch) {
            char[] codes = new char[rows.length];
            HeldColumn column = held.column(field);
            Extremes span = column instanceof HeldColumn.Numbers numbers ? span(numbers, held.size(), scratch) : null;
            char[] ranks = null;
            for (int from = 0; from < rows.length; from += STEP) {
                long mark = scratch.mark();
                int count = Math.min(STEP, rows.length - from);
                int[] some = scratch.ints(count);
                System.arraycopy(rows, from, some, 0, count);
                Vector values = column.take(some, count, scratch);
                if (span != null) {
                    cut((LongVector) values, span, codes, from);
                } else if (values instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _)) {
                    ranks = ranks == null ? ranks((BytesVector) dictionary) : ranks;
                    for (int i = 0; i < count; i++) {
                        codes[from + i] = ranks[ids[i]];
                    }
                }
                scratch.release(mark);
            }
            return codes;
        }

        /// Nulls come first, and values outside the span join its ends.
        private void cut(LongVector numbers, Extremes span, char[] codes, int at) {
            int shift = 0;
            while (Long.compareUnsigned(span.max() - span.min() >>> shift, ranges) >= 0) {
                shift++;
            }
            long[] values = numbers.values();
            long least = span.min();
            long greatest = span.max();
            int size = numbers.size();
            for (int i = 0; i < size; i++) {
                codes[at + i] = (char) ((Math.max(least, Math.min(greatest, values[i])) - least >>> shift) + 1);
            }
            long[] nulls = numbers.nulls();
            for (int row = 0; nulls != null && (row = Bitmaps.next(nulls, row, size)) < size; row++) {
                codes[at + row] = 0;
            }
        }

        /// The span of a thin sample, less strays such as a date of 9999-12-31 that would leave the rest one
        /// range.
        private Extremes span(HeldColumn.Numbers column, int size, Scratch scratch) {
            int[] rows = new int[Math.min(size, STEP)];
            Arrays.setAll(rows, i -> (int) ((long) i * size / rows.length));
            LongVector sample = column.take(rows, rows.length, scratch);
            Selection present = Selection.notNull(sample.nulls(), rows.length, scratch);
            long[] sorted = Arrays.copyOf(
                    Gather.longs(sample.values(), present.rows(), present.count(), scratch), present.count());
            Extremes whole = sorted.length == 0 ? new Extremes(0, 0) : Extremes.of(sorted, 0, sorted.length);
            if (Long.compareUnsigned(whole.max() - whole.min(), ranges) < 0) {
                return whole;
            }
            Arrays.sort(sorted);
            int low = sorted.length / 10;
            int high = sorted.length - 1 - low;
            double reach = 2.0 * sorted[high] - 2.0 * sorted[low] + OrderKey.MOST_CODES / 256.0;
            while (low > 0 && sorted[low - 1] >= sorted[sorted.length / 10] - reach) {
                low--;
            }
            while (high + 1 < sorted.length && sorted[high + 1] <= sorted[sorted.length * 9 / 10] + reach) {
                high++;
            }
            return new Extremes(sorted[low], sorted[high]);
        }

        /// The null, which is the last entry, gets 0.
        private static char[] ranks(BytesVector entries) {
            char[] ranks = new char[entries.size()];
            List<Integer> sorted = IntStream.range(0, entries.size() - 1)
                    .boxed()
                    .sorted((left, right) -> entries.compare(left, entries, right))
                    .toList();
            for (int rank = 0; rank < sorted.size(); rank++) {
                ranks[sorted.get(rank)] = (char) (rank + 1);
            }
            return ranks;
        }
    }

    /// Whether a row has a null. Nulls tend to come together, and the other rows then need no definition levels.
    record HasNull() implements OrderKey {
        @Override
        public char[] codes(HeldRows held, int[] rows, Scratch scratch) {
            long[] nulls = held.rowsWithNulls();
            char[] codes = new char[rows.length];
            for (int i = 0; i < rows.length; i++) {
                codes[i] = (char) (nulls[rows[i] >>> 6] >>> rows[i] & 1);
            }
            return codes;
        }
    }

    /// Sorts by the first key, then the next, in one pass for all those whose codes fit into one. It writes over
    /// `keys`.
    static int[] sortByAll(int[] order, List<char[]> keys) {
        char[] joint = keys.getLast();
        for (char[] codes : keys.reversed().subList(1, keys.size())) {
            int range = greatest(joint) + 1;
            if ((greatest(codes) + 1L) * range > MOST_CODES) {
                order = sort(order, joint);
            } else {
                for (int row = 0; row < codes.length; row++) {
                    codes[row] = (char) (codes[row] * range + joint[row]);
                }
            }
            joint = codes;
        }
        return sort(order, joint);
    }

    private static int greatest(char[] codes) {
        int greatest = 0;
        for (char code : codes) {
            greatest = Math.max(greatest, code);
        }
        return greatest;
    }

    /// `order`, sorted by the `codes` of its members. Equals stay in their order.
    static int[] sort(int[] order, char[] codes) {
        int greatest = greatest(codes);
        int[] starts = new int[greatest + 2];
        for (char code : codes) {
            starts[code + 1]++;
        }
        for (int code = 0; code <= greatest; code++) {
            starts[code + 1] += starts[code];
        }
        int[] sorted = new int[order.length];
        for (int row : order) {
            sorted[starts[codes[row]]++] = row;
        }
        return sorted;
    }
}
