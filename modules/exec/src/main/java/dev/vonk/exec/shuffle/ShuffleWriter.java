package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import java.util.Arrays;
import java.util.List;

/// The end of a map task. Rows are gathered into long chunks and each chunk is sorted by reducer, so that the work for
/// a batch does not grow with the number of reducers.
public final class ShuffleWriter implements Operator {
    private static final int BATCHES_PER_CHUNK = 16;
    private static final int LARGE_BYTES = 4 << 20;

    private final List<DataType> types;
    private final int reducers;
    private final Partitioner partitioner;
    private final Shuffle shuffle;
    private final TaskContext context;
    /// Rows that are dealt out by range go to a sort, which keeps ids too.
    private final boolean keepsIds;

    private RowBuffer pending;
    private final MemoryPool memory;

    private ShuffleWriter(Exchange plan, Shuffle shuffle, TaskContext context) {
        this.types = plan.types();
        this.reducers = plan.partitioning().reducers();
        this.partitioner = Partitioner.of(plan.partitioning(), types, context.partition());
        this.shuffle = shuffle;
        this.context = context;
        this.keepsIds = plan.partitioning() instanceof Partitioning.Bounded;
        this.pending = new RowBuffer(types, 0, keepsIds);
        this.memory = context.newPool();
    }

    public static Operator of(Exchange plan, Shuffle shuffle, TaskContext context) {
        int chunkRows = BATCHES_PER_CHUNK * context.batchSize();
        if (plan.partitioning().reducers() > 1) {
            return new ShuffleWriter(plan, shuffle, context);
        }
        return new ChunkingSink(
                plan.types(),
                chunkRows,
                context,
                chunk -> shuffle.write(context.partition(), chunk, new int[] {0, chunk.size()}));
    }

    @Override
    public void push(Batch batch) {
        if (!isLarge(batch)) {
            pending.append(batch);
            if (pending.size() >= BATCHES_PER_CHUNK * context.batchSize()
                    || ChunkingSink.isFull(pending.bytes(), memory)) {
                finish();
            }
        } else {
            finish();
            write(batch);
        }
    }

    /// Whether a batch is a chunk already, by its rows or by the long lists or strings that they hold.
    private boolean isLarge(Batch batch) {
        long enough = BATCHES_PER_CHUNK / 2L * context.batchSize();
        boolean large = batch.size() >= enough;
        for (Vector column : batch.columns()) {
            if (column instanceof ListVector lists && batch.size() < reducers) {
                large |= Arrays.stream(lists.lengths(), 0, lists.size())
                                .asLongStream()
                                .sum()
                        >= enough;
            } else if (column instanceof BytesVector strings && strings.data().length > LARGE_BYTES) {
                large |= strings.bytes() > LARGE_BYTES;
            }
        }
        return large;
    }

    @Override
    public void finish() {
        if (pending.size() > 0) {
            write(pending.build());
        }
        // Arrays that long rows have made this large would end every later chunk at its first batch.
        if (ChunkingSink.isFull(pending.bytes(), memory)) {
            pending = new RowBuffer(types, 0, keepsIds);
            memory.resize(0);
        } else {
            pending.clear();
        }
    }

    @Override
    public boolean wantsMore() {
        return true;
    }

    private void write(Batch chunk) {
        Scratch scratch = context.scratch();
        long mark = scratch.mark();
        int size = chunk.size();
        int[] reducerOfRow = scratch.ints(size);
        partitioner.assign(chunk, reducerOfRow, scratch);
        int[] rows = scratch.ints(size);
        int[] starts = sortByTarget(reducerOfRow, size, reducers, rows);
        RowBuffer sorted = new RowBuffer(types, size, keepsIds);
        sorted.append(chunk, rows, size);
        shuffle.write(context.partition(), sorted.build(), starts);
        scratch.release(mark);
    }

    /// Fills `rows` with the numbers below `size`, sorted stably by their `targets`, which are below `count`.
    /// Returns where each target's rows start and the last one's end.
    public static int[] sortByTarget(int[] targets, int size, int count, int[] rows) {
        int[] starts = new int[count + 1];
        for (int row = 0; row < size; row++) {
            starts[targets[row]]++;
        }
        for (int target = 1; target <= count; target++) {
            starts[target] += starts[target - 1];
        }
        for (int row = size - 1; row >= 0; row--) {
            rows[--starts[targets[row]]] = row;
        }
        return starts;
    }
}
