package dev.vonk.exec.sort;

import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.exec.key.KeyOrder;
import java.util.Arrays;
import java.util.List;

/// A stable sort of row numbers: a radix sort on the first word of the first key, then on later words and keys only
/// within the runs that are still tied.
public final class RowSorter {
    /// The memory that sorting takes for each row.
    public static final int BYTES_PER_ROW = 24;

    private static final int SHORT_RUN = 24;
    private static final int WIDEST_DIGIT = 14;
    /// Strings that are still tied after this many words are compared whole.
    private static final int DEEPEST_WORD = 16;

    private final KeyOrder order;
    private final List<FlatVector> keys;
    private final int[] rows;
    private final long[] codes;
    private final int[] spareRows;
    private final long[] spareCodes;
    private final int[] counts;

    private RowSorter(KeyOrder order, List<FlatVector> keys, int size) {
        this.order = order;
        this.keys = keys;
        rows = new int[size];
        codes = new long[size];
        spareRows = new int[size];
        spareCodes = new long[size];
        counts = new int[(1 << digitBits(size)) + 1];
        Arrays.setAll(rows, row -> row);
    }

    /// The numbers of the rows of `keys`, in sorted order.
    public static int[] sort(KeyOrder order, List<FlatVector> keys, int size) {
        RowSorter sorter = new RowSorter(order, keys, size);
        sorter.sortByKey(0, size, 0);
        return sorter.rows;
    }

    private void sortByKey(int from, int to, int keyNumber) {
        if (to - from < 2 || keyNumber == keys.size()) {
            return;
        }
        FlatVector key = keys.get(keyNumber);
        if (!KeyOrder.hasCodes(key)) {
            sortByComparing(from, to, keyNumber);
        } else if (key.nulls() == null) {
            sortByWord(from, to, keyNumber, 0);
        } else {
            boolean nullsFirst = order.keys().get(keyNumber).nullsFirst();
            int middle = separateNulls(from, to, key, nullsFirst);
            sortByKey(nullsFirst ? from : middle, nullsFirst ? middle : to, keyNumber + 1);
            sortByWord(nullsFirst ? middle : from, nullsFirst ? to : middle, keyNumber, 0);
        }
    }

    private int separateNulls(int from, int to, FlatVector key, boolean nullsFirst) {
        int front = from;
        int back = 0;
        for (int i = from; i < to; i++) {
            if (key.isNull(rows[i]) == nullsFirst) {
                rows[front++] = rows[i];
            } else {
                spareRows[back++] = rows[i];
            }
        }
        System.arraycopy(spareRows, 0, rows, front, back);
        return front;
    }

    private void sortByWord(int from, int to, int keyNumber, int depth) {
        if (depth > DEEPEST_WORD) {
            sortByComparing(from, to, keyNumber);
            return;
        }
        FlatVector key = keys.get(keyNumber);
        order.writeCodes(keyNumber, key, depth, rows, from, to, codes);
        if (to - from <= SHORT_RUN) {
            insertionSort(from, to);
        } else if (!ascend(from, to)) {
            radixSort(from, to);
        }
        boolean isLast = keyNumber == keys.size() - 1 && key instanceof LongVector;
        for (int start = from, end; !isLast && start < to; start = end) {
            end = start + 1;
            while (end < to && codes[end] == codes[start]) {
                end++;
            }
            if (end - start > 1 && KeyOrder.hasWordAfter(key, rows[start], depth)) {
                sortByWord(start, end, keyNumber, depth + 1);
            } else if (end - start > 1) {
                sortByKey(start, end, keyNumber + 1);
            }
        }
    }

    /// Rows often come in the order of time, or of their ids. Other codes show within a few rows that they do not.
    private boolean ascend(int from, int to) {
        int end = from + 1;
        while (end < to && codes[end - 1] <= codes[end]) {
            end++;
        }
        return end == to;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long code = codes[i];
            int row = rows[i];
            int at = i;
            for (; at > from && codes[at - 1] > code; at--) {
                codes[at] = codes[at - 1];
                rows[at] = rows[at - 1];
            }
            codes[at] = code;
            rows[at] = row;
        }
    }

    /// Deals the rows out by the highest bits in which their codes differ, and sorts each bucket in turn.
    private void radixSort(int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, codes[i]);
            max = Math.max(max, codes[i]);
        }
        if (min == max) {
            return;
        }
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - digitBits(to - from));
        int buckets = (int) (max - min >>> shift) + 1;
        Arrays.fill(counts, 0, buckets + 1, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (codes[i] - min >>> shift) + 1]++;
        }
        for (int bucket = 1; bucket < buckets; bucket++) {
            counts[bucket] += counts[bucket - 1];
        }
        for (int i = from; i < to; i++) {
            int at = counts[(int) (codes[i] - min >>> shift)]++;
            spareCodes[at] = codes[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareCodes, 0, codes, from, to - from);
        System.arraycopy(spareRows, 0, rows, from, to - from);
        if (shift > 0) {
            sortBuckets(from, Arrays.copyOf(counts, buckets));
        }
    }

    /// About a bucket for each row, while the counts stay in the processor's cache.
    private static int digitBits(int rows) {
        return Math.min(WIDEST_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(rows));
    }

    /// Most buckets hold a row or two, so neighbouring short ones get one insertion sort, which moves no row far.
    private void sortBuckets(int from, int[] ends) {
        int unsorted = from;
        int start = from;
        for (int offset : ends) {
            int end = from + offset;
            if (end - start > SHORT_RUN) {
                insertionSort(unsorted, start);
                radixSort(start, end);
                unsorted = end;
            }
            start = end;
        }
        insertionSort(unsorted, start);
    }

    /// A merge sort.
    private void sortByComparing(int from, int to, int keyNumber) {
        if (to - from < 2) {
            return;
        }
        int middle = from + to >>> 1;
        sortByComparing(from, middle, keyNumber);
        sortByComparing(middle, to, keyNumber);
        System.arraycopy(rows, from, spareRows, from, middle - from);
        for (int left = from, right = middle, at = from; left < middle; at++) {
            boolean takeRight = right < to && order.compare(keys, rows[right], keys, spareRows[left], keyNumber) < 0;
            rows[at] = takeRight ? rows[right++] : spareRows[left++];
        }
    }
}
