package dev.vonk.rdd;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.task.Task;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What a function can know of the task that runs it.
public sealed class TaskContext permits BarrierTaskContext {
    final Task task;

    TaskContext(Task task) {
        this.task = task;
    }

    /// Null on the driver.
    public static @Nullable TaskContext get() {
        Task task = Task.current();
        return task == null ? null : task.barrier() == null ? new TaskContext(task) : new BarrierTaskContext(task);
    }

    /// Zero on the driver.
    public static int getPartitionId() {
        Task task = Task.current();
        return task == null ? 0 : task.attempt().partition();
    }

    public int partitionId() {
        return task.attempt().partition();
    }

    public int numPartitions() {
        return task.attempt().partitions();
    }

    public int stageId() {
        return task.attempt().stage();
    }

    /// Zero at the first try.
    public int attemptNumber() {
        return task.attempt().number();
    }

    public long taskAttemptId() {
        return task.attempt().id();
    }

    /// Whether the task's work is no longer wanted. A function that runs long on one record should ask.
    public boolean isInterrupted() {
        try {
            task.checkCancelled();
            return false;
        } catch (VonkException _) {
            return true;
        }
    }

    /// The listener is called when the task ends, however it does.
    public TaskContext addTaskCompletionListener(Consumer<TaskContext> listener) {
        task.atEnd(() -> listener.accept(this));
        return this;
    }
}
