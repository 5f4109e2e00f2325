package dev.vonk.engine.rdd.task;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.rdd.StorageLevel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// The blocks of tasks in this process. Each shuffle has a store, which moves its pages to disk when memory is short.
public final class LocalBlocks implements Blocks, AutoCloseable {
    private final MemoryPool memory;
    private final SpillFolders folders;
    private final PartitionCache cache;
    private final Map<Integer, Outputs> shuffles = new ConcurrentHashMap<>();

    private record Outputs(BlockStore store, Map<Integer, Output> byMapper) {}

    public LocalBlocks(MemoryPool memory, SpillFolders folders) {
        this.memory = memory;
        this.folders = folders;
        cache = new PartitionCache(memory, folders);
    }

    private static final class Output implements MapOutput {
        private final Outputs shuffle;
        private final int mapper;
        private final List<List<Page.Stored>> blocks;
        private final CRC32C checksum = new CRC32C();
        private long records;

        Output(Outputs shuffle, int mapper, int reducers) {
            this.shuffle = shuffle;
            this.mapper = mapper;
            blocks = new ArrayList<>(Collections.nCopies(reducers, List.of()));
        }

        @Override
        public void add(int reducer, Page page) {
            if (blocks.get(reducer).isEmpty()) {
                blocks.set(reducer, new ArrayList<>(1));
            }
            blocks.get(reducer).add(page.keepIn(shuffle.store));
            checksum.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, reducer));
            checksum.update(page.bytes(), page.start(), page.size());
            records += page.records();
        }

        @Override
        public MapStatus commit() {
            Output first = shuffle.byMapper.computeIfAbsent(mapper, _ -> this);
            Task task = Task.current();
            if (first == this && task != null) {
                task.onFailure(() -> shuffle.byMapper.remove(mapper, this));
            }
            return new MapStatus(first.records, first.checksum.getValue());
        }
    }

    @Override
    public MapOutput write(int shuffle, int mapper, int reducers) {
        Outputs outputs = shuffles.computeIfAbsent(
                shuffle,
                _ -> new Outputs(new BlockStore(memory, Revocable.Rank.HELD_ROWS, folders), new ConcurrentHashMap<>()));
        return new Output(outputs, mapper, reducers);
    }

    @Override
    public Iterator<Page> read(int shuffle, int firstMapper, int endMapper, int reducer) {
        List<Supplier<Page>> pages = new ArrayList<>();
        for (int mapper = firstMapper; mapper < endMapper; mapper++) {
            Output output = find(shuffle, mapper);
            if (output == null) {
                throw new Lost("The output of task " + mapper + " of shuffle " + shuffle, null);
            }
            output.blocks.get(reducer).forEach(page -> pages.add(() -> load(page, output, shuffle)));
        }
        return Iterators.map(pages.iterator(), Supplier::get);
    }

    /// A file that cannot be read takes all its blocks with it, and the shuffle starts a new one.
    private Page load(Page.Stored page, Output output, int shuffle) {
        try {
            return page.load();
        } catch (VonkException unreadable) {
            if (shuffles.remove(shuffle, output.shuffle)) {
                output.shuffle.store.close();
            }
            throw new Lost("The file of shuffle " + shuffle, unreadable);
        }
    }

    private @Nullable Output find(int shuffle, int mapper) {
        Outputs outputs = shuffles.get(shuffle);
        return outputs == null ? null : outputs.byMapper.get(mapper);
    }

    @Override
    public <T> Iterator<T> cached(
            int rdd, int partition, StorageLevel level, Supplier<Iterator<T>> compute, Task task) {
        return cache.read(rdd, partition, level, compute, task);
    }

    public PartitionCache cache() {
        return cache;
    }

    public boolean hasOutput(int shuffle, int mapper) {
        return find(shuffle, mapper) != null;
    }

    public void dropOutput(int shuffle, int mapper) {
        Outputs outputs = shuffles.get(shuffle);
        if (outputs != null) {
            outputs.byMapper.remove(mapper);
        }
    }

    public void release(int shuffle) {
        Outputs outputs = shuffles.remove(shuffle);
        if (outputs != null) {
            outputs.store.close();
        }
    }

    @Override
    public void close() {
        shuffles.keySet().forEach(this::release);
        cache.close();
    }
}
