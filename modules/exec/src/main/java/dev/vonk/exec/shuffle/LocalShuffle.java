package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.BlockStore.Chunk;
import dev.vonk.exec.spill.SpillFolders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A shuffle within one process. Blocks are handed over by reference while memory lasts, and move to a file when it
/// does not, or when others need it. All writing ends before any reading starts.
public final class LocalShuffle implements Shuffle, AutoCloseable {
    private final BlockStore store;
    private final NavigableMap<Integer, List<Chunk>> chunksByMapper = new TreeMap<>();

    private final Map<Integer, long[]> rowsByMapperAndReducer = new TreeMap<>();
    private final long[] rowsByReducer;
    private final long[] bytesByReducer;
    private @Nullable ShuffleSize measured;

    public LocalShuffle(int reducers, MemoryPool owner, SpillFolders folders) {
        rowsByReducer = new long[reducers];
        bytesByReducer = new long[reducers];
        store = new BlockStore(owner, Revocable.Rank.BLOCKS, folders);
    }

    @Override
    public void write(int mapper, Batch rows, int[] starts) {
        long bytes = rows.bytes();
        Chunk chunk = store.add(rows, starts);
        synchronized (this) {
            measured = null;
            chunksByMapper.computeIfAbsent(mapper, _ -> new ArrayList<>()).add(chunk);
            long[] ofMapper = rowsByMapperAndReducer.computeIfAbsent(mapper, _ -> new long[rowsByReducer.length]);
            for (int reducer = 0; reducer < rowsByReducer.length; reducer++) {
                int count = starts[reducer + 1] - starts[reducer];
                ofMapper[reducer] += count;
                rowsByReducer[reducer] += count;
                bytesByReducer[reducer] += count == 0 ? 0 : bytes * count / rows.size();
            }
        }
    }

    @Override
    public void read(BlockRange range, Predicate<Block> target) {
        Predicate<Block> consumer = range.limit(target);
        int first = range.firstReducer();
        int end = range.endReducer();
        for (List<Chunk> chunks :
                chunksByMapper.subMap(range.firstMapper(), range.endMapper()).values()) {
            for (Chunk chunk : chunks) {
                if (!chunk.read(first, end, consumer)) {
                    return;
                }
            }
        }
    }

    @Override
    public Size size(BlockRange range) {
        return measure().size(range);
    }

    /// The rows written so far.
    public synchronized long rows() {
        return Arrays.stream(rowsByReducer).sum();
    }

    /// Once all is written.
    public synchronized ShuffleSize measure() {
        if (measured == null) {
            List<ShuffleSize.MapperRows> mappers = new ArrayList<>();
            rowsByMapperAndReducer.forEach((mapper, rows) -> mappers.add(new ShuffleSize.MapperRows(mapper, rows)));
            measured = new ShuffleSize(rowsByReducer, bytesByReducer, mappers);
        }
        return measured;
    }

    @Override
    public void close() {
        store.close();
    }
}
