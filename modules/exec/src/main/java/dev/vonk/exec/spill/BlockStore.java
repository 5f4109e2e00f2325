package dev.vonk.exec.spill;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.Shuffle.Block;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;

/// Rows that stay in memory while it lasts, and move to a file, oldest first, when it does not or when others need it.
/// Any threads may add and read.
public final class BlockStore implements AutoCloseable {
    private final MemoryPool memory;
    private final SpillFile file;
    private final Deque<Chunk> resident = new ConcurrentLinkedDeque<>();

    /// Blocks that were added together.
    public final class Chunk {
        private volatile Place place;

        private Chunk(Place place) {
            this.place = place;
        }

        /// Hands over the blocks `first..end`, which stay valid for good, and returns whether more are wanted.
        public boolean read(int first, int end, Predicate<Block> consumer) {
            return switch (place) {
                case InMemory(Batch rows, int[] starts, long _) ->
                    starts[first] == starts[end] || consumer.test(new Block(rows, starts[first], starts[end]));
                case OnDisk(long[] offsets) ->
                    offsets[first] == offsets[end] || decode(file.readBytes(offsets[first], offsets[end]), consumer);
            };
        }
    }

    private sealed interface Place {}

    private record InMemory(Batch rows, int[] starts, long bytes) implements Place {}

    private record OnDisk(long[] offsets) implements Place {}

    public BlockStore(MemoryPool owner, Revocable.Rank rank, SpillFolders folders) {
        file = new SpillFile(folders, owner);
        memory = owner.revocable(rank, this::revoke);
    }

    /// Rows `starts[i]..starts[i + 1]` of the batch, which owns its memory and takes `bytes` of it, are block `i`.
    public Chunk add(Batch rows, int[] starts, long bytes) {
        long held = bytes + 4L * starts.length;
        if (!memory.tryReserve(held)) {
            return new Chunk(new OnDisk(file.write(rows, starts)));
        }
        Chunk chunk = new Chunk(new InMemory(rows, starts, held));
        resident.add(chunk);
        return chunk;
    }

    private synchronized void revoke(long bytes) {
        for (Chunk chunk; bytes > 0 && (chunk = resident.peek()) != null; resident.remove()) {
            InMemory held = (InMemory) chunk.place;
            chunk.place = new OnDisk(file.write(held.rows, held.starts));
            memory.release(held.bytes);
            bytes -= held.bytes;
        }
    }

    private static boolean decode(ByteBuffer bytes, Predicate<Block> consumer) {
        boolean wanted = true;
        while (wanted && bytes.hasRemaining()) {
            Batch block = BatchCodec.read(bytes);
            wanted = consumer.test(new Block(block, 0, block.size()));
        }
        return wanted;
    }

    /// A chunk that is read after this still gives its rows if it was in memory, and fails if it was on disk.
    @Override
    public synchronized void close() {
        resident.clear();
        memory.close();
        file.close();
    }
}
