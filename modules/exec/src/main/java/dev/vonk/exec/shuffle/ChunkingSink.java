package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The end of a pipeline whose rows outlive it: copies them into chunks that own their memory.
public final class ChunkingSink implements Operator {
    private static final long MOST_BYTES = 16 << 20;
    /// A chunk may grow to this however short memory is.
    private static final long LEAST_BYTES = 1 << 20;

    /// On its way to disk a chunk is sorted and then encoded.
    private static final int COPIES = 3;

    private final List<DataType> types;
    private final int chunkRows;
    private final Consumer<Batch> consumer;
    private final MemoryPool memory;
    private @Nullable BatchBuilder pending;
    /// Grows with each chunk that fills, so that small outputs stay small and large ones are not copied as they
    /// grow.
    private int capacity;

    public ChunkingSink(List<DataType> types, int chunkRows, TaskContext context, Consumer<Batch> consumer) {
        this.types = types;
        this.chunkRows = chunkRows;
        this.consumer = consumer;
        memory = context.newPool();
    }

    @Override
    public void push(Batch batch) {
        if (pending != null && pending.size() + batch.size() > chunkRows) {
            capacity = chunkRows;
            finish();
        }
        BatchBuilder chunk = pending == null ? new BatchBuilder(types, Math.max(capacity, batch.size())) : pending;
        pending = chunk;
        chunk.append(batch);
        if (isFull(chunk.bytes(), memory)) {
            capacity = 0;
            finish();
        }
    }

    /// Counts a chunk of `bytes` in `memory` unless it must end here.
    static boolean isFull(long bytes, MemoryPool memory) {
        return bytes > MOST_BYTES || (!memory.tryResize(COPIES * bytes) && bytes > LEAST_BYTES);
    }

    @Override
    public void finish() {
        if (pending != null) {
            Batch chunk = pending.build();
            pending = null;
            memory.resize(0);
            consumer.accept(chunk);
        }
    }

    @Override
    public boolean wantsMore() {
        return true;
    }
}
