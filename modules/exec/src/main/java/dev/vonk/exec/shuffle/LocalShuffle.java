package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A shuffle within one process. Blocks are handed over by reference, or encoded into a file if there is one.
/// All writing ends before any reading starts.
public final class LocalShuffle implements Shuffle, AutoCloseable {
    private final MemoryPool memory;
    private final @Nullable BlockFile file;
    private final NavigableMap<Integer, List<Chunk>> chunksByMapper = new TreeMap<>();
    private final long[] rowsByReducer;

    /// What one call of `write` added.
    private interface Chunk {
        boolean read(int firstReducer, int endReducer, Predicate<Block> consumer);
    }

    public LocalShuffle(int reducers, MemoryPool jobMemory, boolean onDisk) {
        memory = jobMemory.child();
        file = onDisk ? new BlockFile() : null;
        rowsByReducer = new long[reducers];
    }

    @Override
    public void write(int mapper, Batch rows, int[] starts) {
        Chunk chunk = file == null ? inMemory(rows, starts) : onDisk(file, rows, starts);
        synchronized (this) {
            chunksByMapper.computeIfAbsent(mapper, _ -> new ArrayList<>()).add(chunk);
            for (int reducer = 0; reducer < rowsByReducer.length; reducer++) {
                rowsByReducer[reducer] += starts[reducer + 1] - starts[reducer];
            }
        }
    }

    private Chunk inMemory(Batch rows, int[] starts) {
        memory.reserve(rows.bytes() + 4L * starts.length);
        return (first, end, consumer) ->
                starts[first] == starts[end] || consumer.test(new Block(rows, starts[first], starts[end]));
    }

    private static Chunk onDisk(BlockFile file, Batch rows, int[] starts) {
        long[] offsets = file.append(rows, starts);
        return (first, end, consumer) -> {
            boolean wanted = true;
            for (int reducer = first; wanted && reducer < end; reducer++) {
                if (offsets[reducer] < offsets[reducer + 1]) {
                    Batch block = file.read(offsets[reducer], offsets[reducer + 1]);
                    wanted = consumer.test(new Block(block, 0, block.size()));
                }
            }
            return wanted;
        };
    }

    @Override
    public void read(BlockRange range, Predicate<Block> consumer) {
        for (List<Chunk> chunks :
                chunksByMapper.subMap(range.firstMapper(), range.endMapper()).values()) {
            for (Chunk chunk : chunks) {
                if (!chunk.read(range.firstReducer(), range.endReducer(), consumer)) {
                    return;
                }
            }
        }
    }

    /// The rows written so far.
    public synchronized long rows() {
        return Arrays.stream(rowsByReducer).sum();
    }

    /// The rows written so far for each reducer.
    public synchronized long[] rowsByReducer() {
        return rowsByReducer.clone();
    }

    @Override
    public void close() {
        chunksByMapper.clear();
        memory.close();
        if (file != null) {
            file.close();
        }
    }
}
