package dev.vonk.exec.spill;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.shuffle.ShuffleWriter;
import java.util.List;
import java.util.stream.Stream;

/// Deals rows out to sequences on disk, so that equal keys meet and keep their order.
public final class HashPartitions {
    /// Buffers may take this much in any case, or pages would be too short to be worth a write.
    private static final long LEAST_BUFFER_BYTES = 1 << 20;

    private final List<SpilledRows> partitions;
    private final long salt;
    private final MemoryPool memory;

    /// Rows that met at one `level`, or in an exchange, part again at the next level.
    public HashPartitions(SpillFile file, List<DataType> types, int count, int level, int pageRows, MemoryPool owner) {
        partitions = Stream.generate(() -> new SpilledRows(file, types, pageRows))
                .limit(count)
                .toList();
        salt = KeyHash.mix(level + 1L);
        memory = owner.child();
    }

    /// `keys` are the rows' normalised keys.
    public void append(Batch batch, List<FlatVector> keys, Scratch scratch) {
        long mark = scratch.mark();
        int size = batch.size();
        int count = partitions.size();
        long[] hashes = KeyHash.of(keys, size, scratch);
        int[] targets = scratch.ints(size);
        for (int row = 0; row < size; row++) {
            targets[row] = (int) ((KeyHash.mix(hashes[row] + salt) >>> 32) * count >>> 32);
        }
        int[] rows = scratch.ints(size);
        int[] starts = ShuffleWriter.sortByTarget(targets, size, count, rows);
        long buffered = 0;
        for (int i = 0; i < count; i++) {
            partitions.get(i).append(batch, rows, starts[i], starts[i + 1] - starts[i]);
            buffered += partitions.get(i).bufferBytes();
        }
        scratch.release(mark);
        if (!memory.tryResize(buffered) && buffered > LEAST_BUFFER_BYTES) {
            flush();
        }
    }

    /// Makes the partitions ready to be read.
    public List<SpilledRows> flush() {
        partitions.forEach(SpilledRows::flush);
        memory.resize(0);
        return partitions;
    }
}
