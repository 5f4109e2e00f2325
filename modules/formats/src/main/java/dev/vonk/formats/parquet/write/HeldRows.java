package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import java.util.Arrays;
import java.util.List;

/// The rows that V-Order arranges at one time.
final class HeldRows {

    private static final int FIRST_CAPACITY = 64;
    /// Past this, room is made in large steps, as each copies all.
    private static final int SURE_TO_GROW = 1 << 15;

    private final List<HeldColumn> columns;
    private int size;
    private int capacity;

    HeldRows(StructType schema) {
        columns = schema.types().stream().map(HeldColumn::of).toList();
    }

    /// @param most no more rows than this will be held
    void append(Batch batch, int most, Scratch scratch) {
        if (size + batch.size() > capacity) {
            capacity = Math.max(
                    size + batch.size(),
                    Math.min(most, Math.max(FIRST_CAPACITY, (capacity < SURE_TO_GROW ? 4 : 16) * capacity)));
            columns.forEach(column -> column.reserve(capacity));
        }
        for (int field = 0; field < columns.size(); field++) {
            long mark = scratch.mark();
            columns.get(field).append(batch.column(field), size, scratch);
            scratch.release(mark);
        }
        size += batch.size();
    }

    int size() {
        return size;
    }

    HeldColumn column(int field) {
        return columns.get(field);
    }

    /// Stretches of `length` rows, spread evenly, so that a sample shows what neighbours have in common. With
    /// fewer rows than that, all of them.
    int[] sample(int stretches, int length) {
        int[] rows = new int[Math.min(size, stretches * length)];
        int gap = size - rows.length;
        Arrays.setAll(rows, i -> i + (int) (gap * (2L * (i / length) + 1) / (2L * stretches)));
        return rows;
    }

    /// For each row, a set bit if one of its numbers is null.
    long[] rowsWithNulls() {
        long[] any = new long[Bitmaps.words(size)];
        for (HeldColumn column : columns) {
            long[] nulls = column instanceof HeldColumn.Numbers numbers ? numbers.nulls() : null;
            for (int word = 0; nulls != null && word < any.length; word++) {
                any[word] |= nulls[word];
            }
        }
        return any;
    }

    long bytes() {
        long total = 0;
        for (HeldColumn column : columns) {
            total += column.bytes();
        }
        return total;
    }

    void clear() {
        columns.forEach(HeldColumn::clear);
        size = 0;
    }
}
