package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.exec.task.TaskAmounts;
import dev.vonk.rdd.StorageLevel;
import java.util.Iterator;
import java.util.function.Supplier;

/// A back end's blocks as one task sees them, with a count of what it reads and writes.
final class CountedBlocks implements Blocks {
    private final Blocks blocks;
    private long readRecords;
    private long readBytes;
    private long writtenRecords;
    private long writtenBytes;
    private long lookUps;
    private long misses;

    CountedBlocks(Blocks blocks) {
        this.blocks = blocks;
    }

    @Override
    public MapOutput write(int shuffle, int mapper, int reducers) {
        MapOutput output = blocks.write(shuffle, mapper, reducers);
        return new MapOutput() {
            @Override
            public void add(int reducer, Page page) {
                writtenRecords += page.records();
                writtenBytes += page.size();
                output.add(reducer, page);
            }

            @Override
            public MapStatus commit() {
                return output.commit();
            }
        };
    }

    @Override
    public Iterator<Page> read(int shuffle, int firstMapper, int endMapper, int reducer) {
        return Iterators.map(blocks.read(shuffle, firstMapper, endMapper, reducer), page -> {
            readRecords += page.records();
            readBytes += page.size();
            return page;
        });
    }

    @Override
    public <T> Iterator<T> cached(
            int rdd, int partition, StorageLevel level, Supplier<Iterator<T>> compute, Task task) {
        lookUps++;
        Supplier<Iterator<T>> missed = () -> {
            misses++;
            return compute.get();
        };
        return blocks.cached(rdd, partition, level, missed, task);
    }

    TaskAmounts amounts(long inputBytes, MemoryPool memory) {
        return new TaskAmounts(
                0,
                inputBytes,
                readRecords,
                readBytes,
                writtenRecords,
                writtenBytes,
                memory.spilled(),
                memory.peak(),
                lookUps - misses,
                misses);
    }
}
