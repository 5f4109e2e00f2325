package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyEquality;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.key.TagTable;
import dev.vonk.functions.collation.Collations;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Groups keys of any number and type. Rows are matched by hash first, and the matches are then checked a column at a
/// time.
final class TupleGroupTable implements GroupTable {
    private final List<DataType> types;
    private final TagTable table;
    private final BatchBuilder stored;
    /// A collation's key is no string, so with one the first row of each group is kept as well.
    private @Nullable BatchBuilder originals;

    TupleGroupTable(List<DataType> types, int expectedGroups) {
        this.types = types;
        table = new TagTable(expectedGroups);
        stored = new BatchBuilder(types, expectedGroups);
        originals = types.stream().anyMatch(Collations::isCollated) ? new BatchBuilder(types, expectedGroups) : null;
    }

    @Override
    public int[] groupsOf(Batch batch, Scratch scratch) {
        int size = batch.size();
        List<FlatVector> keys = Keys.normalize(types, batch.columns(), scratch);
        Batch normalized = new Batch(List.copyOf(keys), size);
        long[] hashes = KeyHash.of(keys, size, scratch);
        int[] groups = scratch.ints(size);
        table.makeRoomFor(size() + size);
        table.findByTag(hashes, size, groups, scratch);
        int[] added = scratch.ints(size);
        int[] matched = scratch.ints(size);
        int absentCount = 0;
        for (int row = 0; row < size; row++) {
            added[absentCount] = row;
            matched[row - absentCount] = row;
            absentCount += groups[row] >>> 31;
        }
        int addedCount = 0;
        int matchedCount = size - absentCount;
        for (int i = 0, known = size(); i < absentCount; i++) {
            int row = added[i];
            groups[row] = table.findByTagOrAdd(hashes[row], known + addedCount);
            int isOld = groups[row] - known - addedCount >>> 31;
            added[addedCount] = row;
            matched[matchedCount] = row;
            addedCount += 1 - isOld;
            matchedCount += isOld;
        }
        store(batch, normalized, added, 0, addedCount);
        int collisions = KeyEquality.keepUnequal(keys, matched, matchedCount, storedKeys(), groups, scratch);
        for (int i = 0; i < collisions; i++) {
            int row = matched[i];
            List<FlatVector> known = storedKeys();
            groups[row] = table.findOrAdd(hashes[row], group -> KeyEquality.rowsEqual(keys, row, known, group), size());
            if (groups[row] == size()) {
                store(batch, normalized, matched, i, 1);
            }
        }
        return groups;
    }

    /// Gives an empty table these keys, which are normalised and all differ, with their rows as their numbers.
    void adopt(Batch keys) {
        long[] hashes = KeyHash.of(types, keys, new Scratch());
        table.makeRoomFor(keys.size());
        for (int row = 0; row < keys.size(); row++) {
            table.findOrAdd(hashes[row], _ -> false, row);
        }
        stored.append(keys);
    }

    private void store(Batch batch, Batch normalized, int[] rows, int from, int count) {
        stored.append(normalized, rows, from, count);
        if (originals != null) {
            originals.append(batch, rows, from, count);
        }
    }

    private List<FlatVector> storedKeys() {
        List<FlatVector> keys = new ArrayList<>(types.size());
        for (Vector key : stored.build().columns()) {
            keys.add((FlatVector) key);
        }
        return keys;
    }

    @Override
    public int size() {
        return stored.size();
    }

    @Override
    public Batch keys() {
        return (originals == null ? stored : originals).build();
    }

    @Override
    public void clear() {
        table.clear();
        originals = originals == null ? null : new BatchBuilder(types, stored.size());
        stored.clear();
    }

    @Override
    public long bytes() {
        return table.bytes() + stored.bytes() + (originals == null ? 0 : originals.bytes());
    }
}
