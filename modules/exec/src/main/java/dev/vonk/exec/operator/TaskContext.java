package dev.vonk.exec.operator;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metrics;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpillFolders;
import java.util.ArrayDeque;
import java.util.Deque;

/// What the operators of one task share. Closing it frees all that they hold, however the task ended.
public final class TaskContext implements AutoCloseable {
    private static final long WORKING_BYTES = 6 << 20;
    private static final long PLENTY_BYTES = 96 << 20;

    private final int partition;
    private final int batchSize;
    private final Scratch scratch;
    private final MemoryPool memory;
    private final SpillFolders folders;
    private final Monitor monitor;
    private final Meters meters;
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();

    /// A task's link to its job.
    public interface Monitor {
        /// Throws if the job was cancelled or another of its tasks has failed.
        void checkCancelled();

        void scanned(long rows);
    }

    public TaskContext(
            int partition,
            int batchSize,
            Scratch scratch,
            MemoryPool jobMemory,
            SpillFolders folders,
            Monitor monitor) {
        this.partition = partition;
        this.batchSize = batchSize;
        this.scratch = scratch;
        this.memory = jobMemory.child();
        this.folders = folders;
        this.monitor = monitor;
        this.meters = new Meters(memory);
    }

    public int partition() {
        return partition;
    }

    public int batchSize() {
        return batchSize;
    }

    public Scratch scratch() {
        return scratch;
    }

    public Monitor monitor() {
        return monitor;
    }

    public Meters meters() {
        return meters;
    }

    /// Those of the operator that is being made, or that has a batch or is finishing.
    public Metrics metrics() {
        return meters.metrics();
    }

    /// Counts a flat sum for the working arrays and for the buffers of readers, which nobody measures.
    public void countWorkingMemory() {
        memory.child().overdraw(Math.min(WORKING_BYTES, memory.limit() / 64));
    }

    /// A pool for one operator's state.
    public MemoryPool newPool() {
        return meters.memory().child();
    }

    /// Whether memory is so plentiful that arrays may be made at their final size before they are counted.
    public boolean hasRoom() {
        return memory.allowance() > PLENTY_BYTES;
    }

    /// A temporary file that is closed with the task at the latest. Its bytes count as spilled by `owner`.
    public SpillFile newSpillFile(MemoryPool owner) {
        SpillFile file = new SpillFile(folders, owner);
        onClose(file::close);
        return file;
    }

    /// It is closed with the task.
    public BlockStore newBlockStore() {
        BlockStore store = new BlockStore(newPool(), Revocable.Rank.BLOCKS, folders);
        onClose(store::close);
        return store;
    }

    public void checkCancelled() {
        monitor.checkCancelled();
    }

    public void onClose(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    @Override
    public void close() {
        try (memory) {
            cleanUps.forEach(Runnable::run);
        }
    }
}
