package dev.vonk.formats.cache;

import dev.vonk.data.vector.Selection;
import java.util.Arrays;

/// A zone's small numbers, none negative, in the narrowest array that holds them, or as runs.
sealed interface Codes {
    /// Runs are slower to read than an array, so they must be much smaller.
    int SHORTEST_MEAN_RUN = 32;

    /// Writes the codes at `first + rows` to the start of `target`.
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
        if (greatest <= 0xFF) {
            byte[] narrow = new byte[count];
            for (int i = 0; i < count; i++) {
                narrow[i] = (byte) codes[i];
            }
            return new OneByte(narrow);
        }
        if (greatest <= Character.MAX_VALUE) {
            char[] narrow = new char[count];
            for (int i = 0; i < count; i++) {
                narrow[i] = (char) codes[i];
            }
            return new TwoBytes(narrow);
        }
        return new FourBytes(Arrays.copyOf(codes, count));
    }

    /// Whether the rows are `0..count`, so that a loop can do without looking them up.
    static boolean isDense(Selection rows) {
        return rows.rows()[rows.count() - 1] == rows.count() - 1;
    }

    record OneByte(byte[] codes) implements Codes {
        @Override
        public void read(int first, Selection selection, int[] target) {
            int count = selection.count();
            if (isDense(selection)) {
                for (int i = 0; i < count; i++) {
                    target[i] = codes[first + i] & 0xFF;
                }
                return;
            }
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                target[i] = codes[first + rows[i]] & 0xFF;
            }
        }

        @Override
        public long bytes() {
            return codes.length;
        }
    }

    record TwoBytes(char[] codes) implements Codes {
        @Override
        public void read(int first, Selection selection, int[] target) {
            int count = selection.count();
            if (isDense(selection)) {
                for (int i = 0; i < count; i++) {
                    target[i] = codes[first + i];
                }
                return;
            }
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                target[i] = codes[first + rows[i]];
            }
        }

        @Override
        public long bytes() {
            return 2L * codes.length;
        }
    }

    record FourBytes(int[] codes) implements Codes {
        @Override
        public void read(int first, Selection selection, int[] target) {
            int count = selection.count();
            if (isDense(selection)) {
                System.arraycopy(codes, first, target, 0, count);
                return;
            }
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                target[i] = codes[first + rows[i]];
            }
        }

        @Override
        public long bytes() {
            return 4L * codes.length;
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
