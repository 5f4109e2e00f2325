package dev.vonk.formats.cache;

import dev.vonk.data.vector.Selection;
import java.util.Arrays;

/// A zone's small numbers, none negative, in one, two or four bytes each, or as runs.
sealed interface Codes {
    /// Runs are slower to read than an array, so they must be much smaller.
    int SHORTEST_MEAN_RUN = 32;

    /// The rows of a zone come in stripes of this many.
    int STRIPE = Zone.ROWS / 4;

    /// Writes the codes at `first + rows`, which lie in one stripe, to the start of `target`.
    void read(int first, Selection rows, int[] target);

    long bytes();

    static Codes of(int[] codes, int count, int greatest) {
        int runs = 1;
        for (int i = 1; i < count && runs * SHORTEST_MEAN_RUN <= count; i++) {
            runs += codes[i] == codes[i - 1] ? 0 : 1;
        }
        if (runs * SHORTEST_MEAN_RUN <= count) {
            return Runs.of(codes, count, runs);
        }
        return Packed.of(
                codes,
                count,
                greatest < 1 << Byte.SIZE ? Byte.SIZE : greatest < 1 << Short.SIZE ? Short.SIZE : Integer.SIZE);
    }

    /// Whether the rows are `0..count`, so that a loop can do without looking them up.
    static boolean isDense(Selection rows) {
        return rows.rows()[rows.count() - 1] == rows.count() - 1;
    }

    /// The stripes lie over each other: word `i` of a plane holds row `i` of as many stripes as fit. So a stripe is
    /// read by one shift and one mask, which the JIT turns into vector instructions. It does not do so for widening
    /// an array of bytes or shorts, which takes three times as long.
    record Packed(int[][] planes, int bits) implements Codes {
        private static final int INTS_PER_LINE = 16;
        /// For each plane.
        private static final int FEWEST_ROWS_TO_FETCH_ALL = 16;

        static Packed of(int[] codes, int count, int bits) {
            int stripes = Math.ceilDiv(count, STRIPE);
            int[][] planes = new int[Math.ceilDiv(stripes * bits, Integer.SIZE)][Math.min(count, STRIPE)];
            for (int stripe = 0; stripe < stripes; stripe++) {
                int[] own = Arrays.copyOfRange(codes, stripe * STRIPE, Math.min(count, (stripe + 1) * STRIPE));
                int[] words = planes[stripe * bits / Integer.SIZE];
                int shift = stripe * bits % Integer.SIZE;
                for (int i = 0; i < own.length; i++) {
                    words[i] |= own[i] << shift;
                }
            }
            return new Packed(planes, bits);
        }

        @Override
        public void read(int first, Selection selection, int[] target) {
            int[] words = planes[first / STRIPE * bits / Integer.SIZE];
            int shift = first / STRIPE * bits % Integer.SIZE;
            int mask = -1 >>> Integer.SIZE - bits;
            int offset = first % STRIPE;
            int count = selection.count();
            if (first == 0 && count >= FEWEST_ROWS_TO_FETCH_ALL * planes.length) {
                for (int plane = 0; plane < planes.length; plane += 2) {
                    target[0] += fetch(planes[plane], planes[Math.min(plane + 1, planes.length - 1)]);
                }
            }
            if (offset == 0 && isDense(selection)) {
                for (int i = 0; i < count; i++) {
                    target[i] = words[i] >>> shift & mask;
                }
                return;
            }
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                target[i] = words[offset + rows[i]] >>> shift & mask;
            }
        }

        /// Brings two planes into the processor's cache, by a load from each line. Four streams at once are far
        /// quicker than a selection's scattered loads. The result only keeps the JIT from dropping them.
        private static int fetch(int[] one, int[] other) {
            int half = one.length / 2;
            int sum = 0;
            for (int i = 0; i < half; i += INTS_PER_LINE) {
                sum += one[i] + one[half + i] + other[i] + other[half + i];
            }
            return sum;
        }

        @Override
        public long bytes() {
            return 4L * planes.length * planes[0].length;
        }
    }

    /// @param ends for each run, the row after its last
    record Runs(int[] codes, int[] ends) implements Codes {
        static Runs of(int[] codes, int count, int runs) {
            Runs found = new Runs(new int[runs], new int[runs]);
            for (int i = 0, run = 0; i < count; i++) {
                run += i > 0 && codes[i] != codes[i - 1] ? 1 : 0;
                found.codes[run] = codes[i];
                found.ends[run] = i + 1;
            }
            return found;
        }

        @Override
        public void read(int first, Selection selection, int[] target) {
            int[] rows = selection.rows();
            int count = selection.count();
            boolean dense = isDense(selection);
            int run = Math.abs(Arrays.binarySearch(ends, first + rows[0]) + 1);
            for (int done = 0; done < count; run++) {
                int limit = ends[run] - first;
                int end = dense ? Math.min(count, limit) : done;
                while (end < count && rows[end] < limit) {
                    end++;
                }
                Arrays.fill(target, done, end, codes[run]);
                done = end;
            }
        }

        @Override
        public long bytes() {
            return 8L * codes.length;
        }
    }
}
