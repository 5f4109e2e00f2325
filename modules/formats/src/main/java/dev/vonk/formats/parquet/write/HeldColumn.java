package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One column of the rows that V-Order holds.
sealed interface HeldColumn extends RowSource {
    static HeldColumn of(DataType type) {
        return switch (type.layout()) {
            case LONG -> new Numbers();
            case BYTES -> new Strings(type);
            default -> new Others(type);
        };
    }

    /// Makes room for `rows` rows in all.
    default void reserve(int rows) {}

    /// Adds rows after the first `held`, for which there is room.
    void append(Vector vector, int held, Scratch scratch);

    /// The `held` rows in the form that is quickest to write with a dictionary. This column is spoilt until
    /// [#clear].
    default RowSource asIds(int held) {
        return this;
    }

    /// The memory held, spare room included.
    long bytes();

    void clear();

    /// In `int`s until a value needs more, which halves the traffic to memory.
    final class Numbers implements HeldColumn {
        private int[] narrow = new int[0];
        private long @Nullable [] wide;
        private int capacity;
        private long @Nullable [] nulls;

        @Override
        public void reserve(int rows) {
            capacity = rows;
            if (wide == null) {
                narrow = Arrays.copyOf(narrow, rows);
            } else {
                wide = Arrays.copyOf(wide, rows);
            }
            nulls = nulls == null ? null : Arrays.copyOf(nulls, Bitmaps.words(rows) + 1);
        }

        @Override
        public void append(Vector vector, int held, Scratch scratch) {
            LongVector added = (LongVector) vector.flatten(scratch);
            if (wide == null && !appendNarrow(added.values(), added.size(), held) && !fitsApartFromNulls(added)) {
                wide = new long[capacity];
                widen(narrow, 0, held, wide);
                narrow = new int[0];
            }
            if (wide != null) {
                System.arraycopy(added.values(), 0, wide, held, added.size());
            }
            long[] addedNulls = added.nulls();
            if (addedNulls != null && nulls == null) {
                nulls = new long[Bitmaps.words(capacity) + 1];
            }
            for (int row = 0; addedNulls != null && nulls != null && row < added.size(); row += Long.SIZE) {
                long word = addedNulls[row >>> 6] & -1L >>> Math.max(0, row + Long.SIZE - added.size());
                nulls[held + row >>> 6] |= word << held;
                nulls[(held + row >>> 6) + 1] |= word >>> 1 >>> ~held;
            }
        }

        private boolean appendNarrow(long[] values, int count, int at) {
            int[] target = narrow;
            long lost = 0;
            for (int i = 0; i < count; i++) {
                lost |= values[i] - Integer.MIN_VALUE;
            }
            for (int i = 0; i < count; i++) {
                target[at + i] = (int) values[i];
            }
            return lost >>> Integer.SIZE == 0;
        }

        private static boolean fitsApartFromNulls(LongVector added) {
            return IntStream.range(0, added.size())
                    .allMatch(row -> added.isNull(row) || added.values()[row] == (int) added.values()[row]);
        }

        private static void widen(int[] values, int from, int count, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[from + i];
            }
        }

        @Override
        public Vector slice(int from, int count, Scratch scratch) {
            if (from % Long.SIZE != 0) {
                return HeldColumn.super.slice(from, count, scratch);
            }
            long[] values = scratch.longs(count);
            if (wide == null) {
                widen(narrow, from, count, values);
            } else {
                System.arraycopy(wide, from, values, 0, count);
            }
            return new LongVector(
                    values,
                    nulls == null ? null : Arrays.copyOfRange(nulls, from / Long.SIZE, Bitmaps.words(from + count)),
                    count);
        }

        @Override
        public RowSource asIds(int held) {
            return wide == null && SmallRange.of(narrow, nulls, held) instanceof SmallRange ids ? ids : this;
        }

        long @Nullable [] nulls() {
            return nulls;
        }

        @Override
        public LongVector take(int[] rows, int count, Scratch scratch) {
            if (wide != null) {
                return new LongVector(wide, nulls, capacity).take(rows, count, scratch);
            }
            int[] source = narrow;
            long[] values = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                values[i] = source[rows[i]];
            }
            return new LongVector(values, Bitmaps.take(nulls, rows, count, scratch), count);
        }

        @Override
        public long bytes() {
            return (long) (wide == null ? Integer.BYTES : Long.BYTES) * capacity;
        }

        @Override
        public void clear() {
            nulls = null;
        }
    }

    /// Ids into a dictionary for as long as the strings repeat, which spares copying and hashing them twice.
    final class Strings implements HeldColumn {
        private static final int MOST_ENTRIES = 1 << 15;

        private final DataType type;
        private final DictionaryEncoder encoder = new DictionaryEncoder(new ByteArrayType(0, false));
        private long[] nulls = new long[0];
        private @Nullable FlatVector entries;
        private @Nullable Others plain;

        Strings(DataType type) {
            this.type = type;
        }

        @Override
        public void reserve(int rows) {
            nulls = Arrays.copyOf(nulls, Bitmaps.words(rows));
        }

        @Override
        public void append(Vector vector, int held, Scratch scratch) {
            if (plain != null) {
                plain.append(vector, held, scratch);
                return;
            }
            entries = null;
            int size = vector.size();
            FlatVector flat =
                    vector instanceof DictionaryVector encoded ? encoded.dictionary() : vector.flatten(scratch);
            int[] rows = vector instanceof DictionaryVector encoded
                    ? encoded.ids()
                    : Selection.all(size).rows();
            encoder.append(flat, vector instanceof DictionaryVector, rows, size, scratch);
            for (int row = 0; flat.nulls() != null && row < size; row++) {
                if (flat.isNull(rows[row])) {
                    Bitmaps.set(nulls, held + row);
                }
            }
            if (encoder.size() > MOST_ENTRIES || encoder.isOverfull()) {
                Others copy = new Others(type);
                copy.append(take(Selection.all(held + size).rows(), held + size, scratch), 0, scratch);
                plain = copy;
                entries = null;
                encoder.clear();
            }
        }

        @Override
        public Vector take(int[] rows, int count, Scratch scratch) {
            if (plain != null) {
                return plain.take(rows, count, scratch);
            }
            if (entries == null) {
                VectorBuilder owned = VectorBuilder.of(type, encoder.size() + 1);
                owned.append(encoder.entries());
                owned.appendValue(null);
                entries = owned.build();
            }
            int[] ids = Gather.ints(encoder.ids(), rows, count, scratch);
            for (int i = 0; i < count; i++) {
                ids[i] = Bitmaps.get(nulls, rows[i]) ? encoder.size() : ids[i];
            }
            return new DictionaryVector(entries, ids, count);
        }

        @Override
        public long bytes() {
            return encoder.bytes() + (plain == null ? 0 : plain.bytes());
        }

        @Override
        public void clear() {
            Arrays.fill(nulls, 0);
            encoder.clear();
            entries = null;
            if (plain != null) {
                plain.clear();
            }
        }
    }

    final class Others implements HeldColumn {
        private final VectorBuilder builder;

        Others(DataType type) {
            builder = VectorBuilder.of(type, 0);
        }

        @Override
        public void append(Vector vector, int held, Scratch scratch) {
            builder.append(vector);
        }

        @Override
        public Vector take(int[] rows, int count, Scratch scratch) {
            return builder.build().take(rows, count, scratch);
        }

        @Override
        public long bytes() {
            return builder.bytes();
        }

        @Override
        public void clear() {
            builder.clear();
        }
    }
}
