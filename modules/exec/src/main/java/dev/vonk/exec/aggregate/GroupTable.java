package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.functions.collation.Collations;
import java.util.List;

/// Numbers distinct keys from 0, in about the order in which they first appear. Null is a key like any other.
public sealed interface GroupTable
        permits LongGroupTable, PackedGroupTable, TupleGroupTable, CodedGroupTable, DictionaryGroupCache {
    static GroupTable of(List<DataType> keyTypes, int expectedGroups) {
        // Under a collation a group shows the spelling of its own first row, which a shared code would lose.
        boolean codable = keyTypes.size() > 1 && keyTypes.stream().noneMatch(Collations::isCollated);
        return new DictionaryGroupCache(
                codable ? new CodedGroupTable(keyTypes, expectedGroups) : plain(keyTypes, expectedGroups));
    }

    /// A table that looks at values alone, however they are encoded.
    static GroupTable plain(List<DataType> keyTypes, int expectedGroups) {
        if (keyTypes.stream().anyMatch(type -> type.layout() != Layout.LONG)) {
            return new TupleGroupTable(keyTypes, expectedGroups);
        }
        return keyTypes.size() == 1
                ? new LongGroupTable(keyTypes.getFirst(), expectedGroups)
                : new PackedGroupTable(keyTypes, expectedGroups);
    }

    /// The group of each row of `keys`. A key that is new gets the next number.
    int[] groupsOf(Batch keys, Scratch scratch);

    int size();

    /// The key of each group, valid until the table changes.
    Batch keys();

    void clear();

    long bytes();
}
