package dev.vonk.formats.parquet.read;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.parquet.Damage;
import java.util.Arrays;
import java.util.Collections;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// A column chunk's dictionary, converted to the wanted type, in memory of its own.
///
/// @param values the file's `size` entries, and after them a null if the chunk may hold one
record Dictionary(FlatVector values, int size) {
    /// Strings stay ranges of the page, whose memory must then be its own.
    static Dictionary decode(PageBytes page, int size, LeafColumn column, boolean nullable) {
        Type type = column.leaf().physical();
        Damage.check(
                size >= 0 && size <= (type == Type.BOOLEAN ? 8L : 1L) * page.size(),
                "the dictionary's size is damaged");
        if (size == 0) {
            return new Dictionary(Values.toVector(column.type(), Collections.singletonList(null)), 0);
        }
        Scratch heap = new Scratch();
        // Numbers are decoded into this array, which has room for the null.
        long start = heap.mark();
        var _ = heap.longs(type == Type.BYTE_ARRAY ? 0 : size + 1);
        heap.release(start);
        FlatVector stored = ValueDecoder.of(Encoding.PLAIN, column.leaf(), page).read(0, Selection.all(size), heap);
        FlatVector values = column.conversion().apply(stored, heap);
        if (nullable) {
            long[] nulls = heap.bitmap(size + 1);
            Bitmaps.set(nulls, size);
            if (values instanceof LongVector numbers && numbers.values().length > size) {
                return new Dictionary(new LongVector(numbers.values(), nulls, size + 1), size);
            }
            if (values instanceof BytesVector(byte[] data, int[] starts, int[] lengths, var _, int _)) {
                BytesVector longer = new BytesVector(
                        data, Arrays.copyOf(starts, size + 1), Arrays.copyOf(lengths, size + 1), nulls, size + 1);
                longer.starts()[size] = 0;
                longer.lengths()[size] = 0;
                return new Dictionary(longer, size);
            }
            int[] entries = Arrays.copyOf(Selection.all(size).rows(), size + 1);
            entries[size] = 0;
            values = values.take(entries, size + 1, heap).withNulls(nulls);
        }
        return new Dictionary(values, size);
    }

    DictionaryVector vector(int[] ids, int count) {
        int last = size - 1;
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside |= ids[i] | last - ids[i];
        }
        Damage.check(outside >= 0, "a value is not in the dictionary");
        return new DictionaryVector(values, ids, count);
    }
}
