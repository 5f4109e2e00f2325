package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.key.DictionaryMemo;

/// A table behind a memo of the groups of dictionary ids.
final class DictionaryGroupCache implements GroupTable {
    private final GroupTable table;
    private final DictionaryMemo memo;

    DictionaryGroupCache(GroupTable table) {
        this.table = table;
        memo = new DictionaryMemo(table::groupsOf);
    }

    @Override
    public int[] groupsOf(Batch keys, Scratch scratch) {
        return memo.of(keys, scratch);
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
        memo.clear();
    }

    @Override
    public long bytes() {
        return table.bytes() + memo.bytes();
    }
}
