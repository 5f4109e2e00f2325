package dev.vonk.exec.shuffle;

import static java.util.Objects.requireNonNull;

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

/// A shuffle within one process. Blocks are handed over by reference while memory lasts, and move to a file when it
/// does not, or when others need it. All writing ends before any reading starts.
public final class LocalShuffle implements Shuffle, AutoCloseable {
    private final BlockStore store;
    private final NavigableMap<Integer, List<Chunk>> chunksByMapper = new TreeMap<>();

    private final Map<Integer, long[]> rowsByMapperAndReducer = new TreeMap<>();
    private final long[] rowsByReducer;
    private final long[] bytesByReducer;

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
    public synchronized Size size(BlockRange range) {
        long rows = 0;
        for (int mapper :
                chunksByMapper.subMap(range.firstMapper(), range.endMapper()).keySet()) {
            rows += sum(requireNonNull(rowsByMapperAndReducer.get(mapper)), range);
        }
        rows = Math.max(0, Math.min(rows, range.endRow()) - range.firstRow());
        return new Size(
                rows, (long) ((double) sum(bytesByReducer, range) * rows / Math.max(1, sum(rowsByReducer, range))));
    }

    private static long sum(long[] byReducer, BlockRange range) {
        return Arrays.stream(byReducer, range.firstReducer(), range.endReducer())
                .sum();
    }

    /// The rows written so far.
    public synchronized long rows() {
        return Arrays.stream(rowsByReducer).sum();
    }

    /// Once all is written.
    public synchronized ShuffleSize measure() {
        List<ShuffleSize.MapperRows> mappers = new ArrayList<>();
        rowsByMapperAndReducer.forEach((mapper, rows) -> mappers.add(new ShuffleSize.MapperRows(mapper, rows)));
        return new ShuffleSize(rowsByReducer, bytesByReducer, mappers);
    }

    @Override
    public void close() {
        store.close();
    }
}
