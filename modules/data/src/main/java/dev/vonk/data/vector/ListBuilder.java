package dev.vonk.data.vector;

import dev.vonk.data.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds arrays or maps, with their elements packed in the order of their rows.
final class ListBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] starts;
    private int[] lengths;

    ListBuilder(DataType element, int capacity) {
        super(capacity);
        elements = VectorBuilder.of(element, capacity);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    @Override
    void appendEntries(FlatVector source, int[] rows, int from, int count) {
        ListVector lists = (ListVector) source;
        long total = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            starts[size + i] = (int) (elements.size() + total);
            lengths[size + i] = lists.isNull(row) ? 0 : lists.lengths()[row];
            total += lengths[size + i];
        }
        // Lists are mostly short, so the elements of all go in one call.
        int[] positions = new int[grown(0, total)];
        for (int i = 0, at = 0; i < count; i++) {
            for (int k = 0, start = lists.starts()[rows[from + i]]; k < lengths[size + i]; k++) {
                positions[at++] = start + k;
            }
        }
        elements.append(lists.elements(), positions, 0, positions.length);
    }

    @Override
    void setEntry(@Nullable Object value) {
        List<?> list = value == null ? List.of() : (List<?>) value;
        starts[size] = elements.size();
        lengths[size] = list.size();
        list.forEach(elements::appendValue);
    }

    @Override
    public void clear() {
        super.clear();
        elements.clear();
    }

    @Override
    void resize() {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public long bytes() {
        return 8L * capacity + elements.bytes();
    }

    @Override
    public ListVector build() {
        return new ListVector(elements.build(), starts, lengths, nulls(), size);
    }
}
