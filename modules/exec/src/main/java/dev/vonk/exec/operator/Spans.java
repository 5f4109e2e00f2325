package dev.vonk.exec.operator;

import dev.vonk.data.memory.Scratch;

/// Spans of positions that each belong to a row, spelled out as pairs of a row and a position.
public final class Spans {
    private static final int SHORT = 8;

    private final int[] rows;
    private final int[] positions;
    private final int capacity;
    private int size;

    public Spans(int capacity, Scratch scratch) {
        this.capacity = capacity;
        rows = scratch.ints(capacity + SHORT);
        positions = scratch.ints(capacity + SHORT);
    }

    /// Adds as many of the positions `start..start + count` as there is room for, and returns how many.
    public int add(int row, int start, int count) {
        int taken = Math.min(count, capacity - size);
        // Most spans are short. Writing past their end costs less than a loop whose end cannot be guessed.
        for (int i = 0; i < SHORT; i++) {
            rows[size + i] = row;
            positions[size + i] = start + i;
        }
        if (taken > SHORT) {
            for (int i = SHORT; i < taken; i++) {
                rows[size + i] = row;
                positions[size + i] = start + i;
            }
        }
        size += taken;
        return taken;
    }

    public boolean isFull() {
        return size == capacity;
    }

    public int size() {
        return size;
    }

    public int[] rows() {
        return rows;
    }

    public int[] positions() {
        return positions;
    }
}
