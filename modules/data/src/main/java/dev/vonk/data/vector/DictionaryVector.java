package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import org.jspecify.annotations.Nullable;

/// Row `i` is `dictionary[ids[i]]`, and is null when that entry is. Entries may repeat, and may be used by no row.
///
/// The dictionary is never scratch memory and never changes. Whoever meets the same dictionary object again may
/// therefore reuse what they worked out for its entries. It can be far larger than a batch: a join hands on its
/// build side's columns in this form.
public record DictionaryVector(FlatVector dictionary, int[] ids, int size) implements Vector {
    private static final int MOST_ENTRIES_PER_ROW = 16;

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public DictionaryVector take(int[] rows, int count, Scratch scratch) {
        return new DictionaryVector(dictionary, Gather.ints(ids, rows, count, scratch), count);
    }

    @Override
    public FlatVector flatten(Scratch scratch) {
        return dictionary instanceof LongVector(long[] values, var _, int _)
                ? new LongVector(Gather.longs(values, ids, size, scratch), nulls(scratch), size)
                : dictionary.take(ids, size, scratch);
    }

    /// The rows' null bitmap. A file's dictionary has one null, at its end, and then no bit need be looked up.
    public long @Nullable [] nulls(Scratch scratch) {
        long[] nulls = dictionary.nulls();
        int last = dictionary.size() - 1;
        if (nulls == null || last / MOST_ENTRIES_PER_ROW > size || Bitmaps.next(nulls, 0, last + 1) != last) {
            return Bitmaps.take(nulls, ids, size, scratch);
        }
        int[] flags = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            flags[i] = last - 1 - ids[i] >>> 31;
        }
        return Bitmaps.ofFlags(flags, size, scratch);
    }

    @Override
    public DictionaryVector slice(int from, int count, Scratch scratch) {
        return new DictionaryVector(dictionary, Gather.range(ids, from, count, scratch), count);
    }

    @Override
    public long bytes() {
        return 4L * size;
    }
}
