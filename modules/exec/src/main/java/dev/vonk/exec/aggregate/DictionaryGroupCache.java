package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Where all keys come from small dictionaries, remembers the group of each combination of ids, so that most rows cost
/// one array access and no hashing.
final class DictionaryGroupCache implements GroupTable {
    private static final int MOST_COMBINATIONS = 1 << 17;
    /// Keeps small inputs from paying for a large cache.
    private static final int COMBINATIONS_PER_ROW = 256;
    private static final int UNKNOWN = -1;

    private final GroupTable table;
    private final List<FlatVector> dictionaries = new ArrayList<>();
    private int[] groupOfCombination = new int[0];

    DictionaryGroupCache(GroupTable table) {
        this.table = table;
    }

    @Override
    public int[] groupsOf(Batch keys, Scratch scratch) {
        if (!adopt(keys)) {
            return table.groupsOf(keys, scratch);
        }
        int size = keys.size();
        int[] combinations = combine(keys, scratch);
        int[] known = groupOfCombination;
        int[] groups = scratch.ints(size);
        int anyUnknown = 0;
        for (int i = 0; i < size; i++) {
            groups[i] = known[combinations[i]];
            anyUnknown |= groups[i];
        }
        if (anyUnknown < 0) {
            learn(keys, combinations, groups, scratch);
        }
        return groups;
    }

    /// Makes the cache serve this batch's dictionaries, if it can.
    private boolean adopt(Batch keys) {
        long combinations = 1;
        boolean same = !dictionaries.isEmpty();
        for (int i = 0; i < keys.columns().size(); i++) {
            if (!(keys.column(i) instanceof DictionaryVector key) || combinations > MOST_COMBINATIONS) {
                return false;
            }
            combinations *= key.dictionary().size();
            same = same && dictionaries.get(i) == key.dictionary();
        }
        if (same || combinations > Math.min(MOST_COMBINATIONS, (long) COMBINATIONS_PER_ROW * keys.size())) {
            return same;
        }
        dictionaries.clear();
        keys.columns().forEach(key -> dictionaries.add(((DictionaryVector) key).dictionary()));
        if (groupOfCombination.length < combinations) {
            groupOfCombination = new int[(int) combinations];
        }
        Arrays.fill(groupOfCombination, 0, (int) combinations, UNKNOWN);
        return true;
    }

    private static int[] combine(Batch keys, Scratch scratch) {
        int[] combinations = ((DictionaryVector) keys.column(0)).ids();
        for (Vector column : keys.columns().subList(1, keys.columns().size())) {
            int[] ids = ((DictionaryVector) column).ids();
            int radix = ((DictionaryVector) column).dictionary().size();
            int[] combined = scratch.ints(keys.size());
            for (int i = 0; i < keys.size(); i++) {
                combined[i] = combinations[i] * radix + ids[i];
            }
            combinations = combined;
        }
        return combinations;
    }

    private void learn(Batch keys, int[] combinations, int[] groups, Scratch scratch) {
        int[] unknown = scratch.ints(keys.size());
        int count = 0;
        for (int i = 0; i < keys.size(); i++) {
            unknown[count] = i;
            count += groups[i] >>> 31;
        }
        int[] found = table.groupsOf(keys.take(unknown, count, scratch), scratch);
        for (int i = 0; i < count; i++) {
            groups[unknown[i]] = found[i];
            groupOfCombination[combinations[unknown[i]]] = found[i];
        }
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public Batch keys() {
        return table.keys();
    }

    @Override
    public void clear() {
        table.clear();
        dictionaries.clear();
    }

    @Override
    public long bytes() {
        return table.bytes() + 4L * groupOfCombination.length;
    }
}
