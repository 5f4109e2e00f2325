package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;

/// Row `i` is `dictionary[ids[i]]`, and is null when that entry is. Entries may repeat, and may be used by no row.
///
/// The dictionary is never scratch memory and never changes. Whoever meets the same dictionary object again may
/// therefore reuse what they worked out for its entries. It can be far larger than a batch: a join hands on its
/// build side's columns in this form.
public record DictionaryVector(FlatVector dictionary, int[] ids, int size) implements Vector {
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
        return dictionary.take(ids, size, scratch);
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
