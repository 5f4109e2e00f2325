package dev.vonk.exec.shuffle;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// As a [BatchBuilder], but strings that come as ids into small dictionaries stay ids. They are then cheap to hold
/// and to put in another order, and a file's writer need not look each one up again.
public final class RowBuffer {
    private static final int LARGEST_DICTIONARY = 1 << 10;
    /// Sizes are reckoned by the ids, so the strings behind them must not be far larger.
    private static final int LONGEST_ENTRY = 64;

    private static final int FEWEST_ROWS_PER_ENTRY = 4;

    private final List<Column> columns;
    private int size;

    /// @param keepsIds false for flat columns only
    public RowBuffer(List<DataType> types, int capacity, boolean keepsIds) {
        columns =
                types.stream().map(type -> new Column(type, capacity, keepsIds)).toList();
    }

    public void append(Batch batch) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), null, batch.size());
        }
        size += batch.size();
    }

    /// Appends the rows `rows[0..count)` of `batch`.
    public void append(Batch batch, int[] rows, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, count);
        }
        size += count;
    }

    /// Starts again in the same arrays, which spoils what was built before.
    public void clear() {
        columns.forEach(Column::clear);
        size = 0;
    }

    public int size() {
        return size;
    }

    /// The memory held, spare room included.
    public long bytes() {
        long total = 0;
        for (Column column : columns) {
            total += column.bytes();
        }
        return total;
    }

    public Batch build() {
        return new Batch(columns.stream().map(Column::build).toList(), size);
    }

    private final class Column {
        private final DataType type;
        private final int capacity;
        /// Whether `values` holds the dictionaries that came, one after another, and not the rows.
        private boolean encoded;

        private VectorBuilder values;
        private int[] ids = new int[0];
        private @Nullable FlatVector lastDictionary;
        private int lastOffset;

        Column(DataType type, int capacity, boolean keepsIds) {
            this.type = type;
            this.capacity = capacity;
            encoded = keepsIds && type.layout() == Layout.BYTES;
            values = VectorBuilder.of(type, encoded ? 0 : capacity);
        }

        /// @param rows null for all
        void append(Vector vector, int @Nullable [] rows, int count) {
            if (encoded
                    && vector instanceof DictionaryVector(BytesVector dictionary, int[] added, int _)
                    && admit(dictionary, count)) {
                appendIds(added, rows == null ? Selection.all(count).rows() : rows, count);
                return;
            }
            if (encoded) {
                Vector held = build();
                values = VectorBuilder.of(type, Math.max(capacity, size));
                values.append(held);
                encoded = false;
                ids = new int[0];
                lastDictionary = null;
            }
            if (rows == null) {
                values.append(vector);
            } else {
                values.append(vector, rows, 0, count);
            }
        }

        private boolean admit(BytesVector dictionary, int count) {
            if (dictionary == lastDictionary) {
                return true;
            }
            if (dictionary.size() > LARGEST_DICTIONARY
                    || values.size() + dictionary.size() > (size + count) / FEWEST_ROWS_PER_ENTRY
                    || Arrays.stream(dictionary.lengths(), 0, dictionary.size())
                            .anyMatch(length -> length > LONGEST_ENTRY)) {
                return false;
            }
            lastDictionary = dictionary;
            lastOffset = values.size();
            values.append(dictionary);
            return true;
        }

        private void appendIds(int[] added, int[] rows, int count) {
            if (ids.length - size < count) {
                ids = Arrays.copyOf(ids, Math.max(capacity, Math.max(size + count, 2 * ids.length)));
            }
            int[] target = ids;
            int at = size;
            int offset = lastOffset;
            for (int i = 0; i < count; i++) {
                target[at + i] = added[rows[i]] + offset;
            }
        }

        void clear() {
            lastDictionary = null;
            if (encoded) {
                values = VectorBuilder.of(type, 0); // A dictionary that was handed out never changes.
            } else {
                values.clear();
            }
        }

        long bytes() {
            return values.bytes() + (long) Integer.BYTES * ids.length;
        }

        Vector build() {
            return encoded && size > 0 ? new DictionaryVector(values.build(), ids, size) : values.build();
        }
    }
}
