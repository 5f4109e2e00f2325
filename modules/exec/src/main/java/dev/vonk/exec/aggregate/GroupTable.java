package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import java.util.List;

/// Numbers distinct keys from 0, in about the order in which they first appear. Null is a key like any other.
sealed interface GroupTable permits LongGroupTable, TupleGroupTable, DictionaryGroupCache {
    static GroupTable of(List<DataType> keyTypes, int expectedGroups) {
        boolean oneLong = keyTypes.size() == 1 && keyTypes.getFirst().layout() == Layout.LONG;
        return new DictionaryGroupCache(
                oneLong
                        ? new LongGroupTable(keyTypes.getFirst(), expectedGroups)
                        : new TupleGroupTable(keyTypes, expectedGroups));
    }

    /// The group of each row of `keys`. A key that is new gets the next number.
    int[] groupsOf(Batch keys, Scratch scratch);

    int size();

    /// The key of each group, valid until the table changes.
    Batch keys();

    void clear();

    long bytes();
}
