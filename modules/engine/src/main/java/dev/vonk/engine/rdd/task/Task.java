package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.metric.BytesRead;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.exec.task.TaskAmounts;
import dev.vonk.rdd.AccumulatorV2;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// One attempt at one partition of an RDD stage, on one thread.
public final class Task implements AutoCloseable {
    private static final ScopedValue<Task> CURRENT = ScopedValue.newInstance();

    private final Attempt attempt;
    private final CountedBlocks blocks;
    private final MemoryPool memory;
    private final SpillFolders folders;
    private final Runnable cancellationCheck;
    private final @Nullable Barrier barrier;
    private final IdentityHashMap<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> accumulators = new IdentityHashMap<>();
    private final Deque<Runnable> endings = new ArrayDeque<>();
    private final List<Runnable> undoings = new ArrayList<>();
    private @Nullable BlockStore spills;
    private @Nullable BytesRead fromFiles;

    /// @param number how often this partition was tried before in this stage
    /// @param id different for each attempt of a context
    public record Attempt(int stage, int partition, int partitions, int number, long id) {}

    /// What a stage does with the records of a partition.
    public interface Action<T, R> extends Serializable {
        R call(Iterator<T> records, Task task) throws Exception;
    }

    /// Where the tasks of a barrier stage meet.
    public interface Barrier {
        /// Waits for all tasks to make the same call, and returns their messages in the order of their
        /// partitions.
        List<String> meet(int partition, String call, String message);

        /// Of the tasks' executors, in the order of their partitions.
        List<String> addresses();
    }

    /// The task closes `memory`. `cancellationCheck` throws if it is to stop.
    public Task(
            Attempt attempt,
            Blocks blocks,
            MemoryPool memory,
            SpillFolders folders,
            Runnable cancellationCheck,
            @Nullable Barrier barrier) {
        this.attempt = attempt;
        this.blocks = new CountedBlocks(blocks);
        this.memory = memory;
        this.folders = folders;
        this.cancellationCheck = cancellationCheck;
        this.barrier = barrier;
    }

    public static @Nullable Task current() {
        return CURRENT.isBound() ? CURRENT.get() : null;
    }

    /// The copy that the running task adds to, which counts only if the task succeeds. On the driver, the
    /// original.
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    public static <A extends AccumulatorV2<?, ?>> A ownCopy(A original) {
        Task task = current();
        return task == null ? original : (A) task.accumulators.computeIfAbsent(original, AccumulatorV2::copyForTask);
    }

    /// Runs `body` as this task, and then what was left for its end.
    public <R> R run(Callable<R> body) throws Exception {
        fromFiles = new BytesRead();
        return ScopedValue.where(CURRENT, this).call(() -> {
            try (AutoCloseable _ = this::runEndings) {
                return body.call();
            }
        });
    }

    private void runEndings() throws Exception {
        Runnable last = endings.pollLast();
        if (last != null) {
            try (AutoCloseable _ = this::runEndings) {
                last.run();
            }
        }
    }

    public Attempt attempt() {
        return attempt;
    }

    public Blocks blocks() {
        return blocks;
    }

    public @Nullable Barrier barrier() {
        return barrier;
    }

    /// The task's copies by their originals.
    public IdentityHashMap<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> accumulators() {
        return accumulators;
    }

    /// What it has moved and held so far.
    public TaskAmounts amounts() {
        return blocks.amounts(fromFiles == null ? 0 : fromFiles.bytes(), memory);
    }

    public void checkCancelled() {
        cancellationCheck.run();
    }

    /// Runs when the task ends, however it does, before those that were added earlier.
    public void atEnd(Runnable ending) {
        endings.add(ending);
    }

    /// Takes back something that the task left behind, if its work turns out not to count.
    public void onFailure(Runnable undoing) {
        undoings.add(undoing);
    }

    public void undo() {
        undoings.forEach(Runnable::run);
    }

    MemoryPool newPool() {
        return memory.child();
    }

    /// Writes the page to the task's temporary file.
    Page.Stored spill(Page page) {
        if (spills == null) {
            spills = new BlockStore(memory.starvedChild(), Revocable.Rank.BLOCKS, folders);
        }
        return page.keepIn(spills);
    }

    @Override
    public void close() {
        try (memory) {
            if (spills != null) {
                spills.close();
            }
        }
    }
}
