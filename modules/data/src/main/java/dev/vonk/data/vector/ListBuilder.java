package dev.vonk.data.vector;

import dev.vonk.data.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds arrays or maps, with their elements packed in the order of their rows.
final class ListBuilder extends VectorBuilder {
    private static final int ELEMENTS_AT_ONCE = 1 << 13;

    private final VectorBuilder elements;
    private int[] positions = new int[0];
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
        elements.makeRoom(grown(0, total));
        // Lists are mostly short, so the elements of many go in one call.
        if (positions.length < Math.min(total, ELEMENTS_AT_ONCE)) {
            positions = new int[(int) Math.min(2 * total, ELEMENTS_AT_ONCE)];
        }
        int noted = 0;
        for (int i = 0; i < count; i++) {
            for (int at = lists.starts()[rows[from + i]], end = at + lengths[size + i]; at < end; at++) {
                if (noted == positions.length) {
                    elements.append(lists.elements(), positions, 0, noted);
                    noted = 0;
                }
                positions[noted++] = at;
            }
        }
        elements.append(lists.elements(), positions, 0, noted);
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
