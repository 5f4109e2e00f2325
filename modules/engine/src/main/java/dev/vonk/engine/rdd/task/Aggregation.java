package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.rdd.Tuple2;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/// Combines a task's values by key. When memory runs out, the results so far are dealt out to disk by the hash of
/// their keys, and each share is merged on its own afterwards, in the same way.
public final class Aggregation<K, V, C> {
    private static final int SHARE_BITS = 4;
    private static final int DEEPEST = Integer.SIZE / SHARE_BITS;
    private static final int PAGE_BYTES = 1 << 16;

    private final Combiner<V, C> combiner;
    private final Task task;
    private final int depth;
    private final MemoryPool memory;
    private final CombinerTable<K, V, C> table;
    private final List<List<Page.Stored>> shares = new ArrayList<>();
    private final List<PageWriter> writers = new ArrayList<>();

    public Aggregation(Combiner<V, C> combiner, Task task) {
        this(combiner, task, 0);
    }

    private Aggregation(Combiner<V, C> combiner, Task task, int depth) {
        this.combiner = combiner;
        this.task = task;
        this.depth = depth;
        memory = task.newPool();
        table = new CombinerTable<>(combiner, memory, depth < DEEPEST);
    }

    public void add(K key, V value) {
        if (!table.add(key, value)) {
            spill();
        }
    }

    /// The combiner may be called some time after [#add]. Once this returns, it has been.
    public void settle() {
        table.settle();
    }

    public Iterator<Tuple2<K, C>> combine(Iterator<Tuple2<K, V>> pairs) {
        pairs.forEachRemaining(pair -> add(pair._1, pair._2));
        return finish();
    }

    private void spill() {
        while (writers.size() < 1 << SHARE_BITS) {
            List<Page.Stored> share = new ArrayList<>();
            shares.add(share);
            writers.add(new PageWriter(PAGE_BYTES, page -> share.add(task.spill(page))));
        }
        table.drain((key, value) -> {
            // Another multiplier than the table's, or the keys of a share would crowd into a part of its slots.
            int hash = Objects.hashCode(key) * 0x85EBCA6B;
            writers.get(hash << depth * SHARE_BITS >>> Integer.SIZE - SHARE_BITS)
                    .addPair(key, value);
        });
    }

    public Iterator<Tuple2<K, C>> finish() {
        if (writers.isEmpty()) {
            return Iterators.holding(table.takeAll(), memory, task);
        }
        spill();
        writers.forEach(PageWriter::flush);
        writers.clear();
        memory.close();
        // Keys that all fell into one share are not worth dealing out again: most likely there is only one.
        int next = shares.stream().filter(share -> !share.isEmpty()).count() == 1 && depth > 0 ? DEEPEST : depth + 1;
        return Iterators.flatMap(
                shares.iterator(),
                share -> new Aggregation<K, C, C>(combiner.merging(), task, next)
                        .combine(Iterators.records(Iterators.map(share.iterator(), Page.Stored::load), task)),
                task);
    }
}
