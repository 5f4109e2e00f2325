package dev.vonk.exec.shuffle;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpillFolders;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;

/// A shuffle within one process. Blocks are handed over by reference while memory lasts, and move to a file when it
/// does not, or when others need it. All writing ends before any reading starts.
public final class LocalShuffle implements Shuffle, AutoCloseable {
    private final MemoryPool memory;
    private final SpillFile file;
    private final boolean onDisk;
    private final NavigableMap<Integer, List<Chunk>> chunksByMapper = new TreeMap<>();
    private final Deque<Chunk> resident = new ConcurrentLinkedDeque<>();
    private final Map<Integer, long[]> rowsByMapperAndReducer = new HashMap<>();
    private final long[] rowsByReducer;
    private final long[] bytesByReducer;
    /// Held while a chunk moves to disk, which may be the work of another query's thread.
    private final Object moving = new Object();

    /// What one call of `write` added.
    private static final class Chunk {
        volatile Place place;

        Chunk(Place place) {
            this.place = place;
        }
    }

    private sealed interface Place {}

    private record InMemory(Batch rows, int[] starts, long bytes) implements Place {}

    private record OnDisk(long[] offsets) implements Place {}

    /// With `onDisk`, no block stays in memory.
    public LocalShuffle(int reducers, MemoryPool owner, Revocable.Rank rank, SpillFolders folders, boolean onDisk) {
        this.onDisk = onDisk;
        rowsByReducer = new long[reducers];
        bytesByReducer = new long[reducers];
        file = new SpillFile(folders, owner);
        memory = owner.revocable(rank, this::revoke);
    }

    @Override
    public void write(int mapper, Batch rows, int[] starts) {
        long bytes = rows.bytes();
        long held = bytes + 4L * starts.length;
        boolean stays = !onDisk && memory.tryReserve(held);
        Chunk chunk = new Chunk(stays ? new InMemory(rows, starts, held) : new OnDisk(file.write(rows, starts)));
        if (stays) {
            resident.add(chunk);
        }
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

    private void revoke(long bytes) {
        synchronized (moving) {
            for (Chunk chunk; bytes > 0 && (chunk = resident.peek()) != null; resident.remove()) {
                InMemory held = (InMemory) chunk.place;
                chunk.place = new OnDisk(file.write(held.rows, held.starts));
                memory.release(held.bytes);
                bytes -= held.bytes;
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
                boolean wanted = switch (chunk.place) {
                    case InMemory(Batch rows, int[] starts, long _) ->
                        starts[first] == starts[end] || consumer.test(new Block(rows, starts[first], starts[end]));
                    case OnDisk(long[] offsets) ->
                        offsets[first] == offsets[end]
                                || readBlocks(file.readBytes(offsets[first], offsets[end]), consumer);
                };
                if (!wanted) {
                    return;
                }
            }
        }
    }

    private static boolean readBlocks(ByteBuffer bytes, Predicate<Block> consumer) {
        boolean wanted = true;
        while (wanted && bytes.hasRemaining()) {
            Batch block = BatchCodec.read(bytes);
            wanted = consumer.test(new Block(block, 0, block.size()));
        }
        return wanted;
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

    /// The rows written so far for each reducer.
    public synchronized long[] rowsByReducer() {
        return rowsByReducer.clone();
    }

    /// About how much memory each reducer's rows take.
    public synchronized long[] bytesByReducer() {
        return bytesByReducer.clone();
    }

    /// For each mapper that wrote any, its rows for each reducer. Not to be changed.
    public synchronized Map<Integer, long[]> rowsByMapperAndReducer() {
        return rowsByMapperAndReducer;
    }

    @Override
    public void close() {
        synchronized (moving) {
            resident.clear();
            chunksByMapper.clear();
            memory.close();
            file.close();
        }
    }
}
