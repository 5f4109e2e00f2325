package dev.vonk.rdd;

import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.task.Task;
import java.util.Objects;

/// The context of a task that runs at the same time as all the others of its stage.
public final class BarrierTaskContext extends TaskContext {
    private final Task.Barrier others;

    BarrierTaskContext(Task task) {
        super(task);
        others = Objects.requireNonNull(task.barrier());
    }

    public static BarrierTaskContext get() {
        if (TaskContext.get() instanceof BarrierTaskContext context) {
            return context;
        }
        throw RddContext.invalid("There is a BarrierTaskContext only within rdd.barrier().mapPartitions()");
    }

    /// Waits until every task has called this.
    public void barrier() {
        var _ = others.meet(partitionId(), "barrier()", "");
    }

    /// Waits until every task has called this, and returns their messages in the order of their partitions.
    public String[] allGather(String message) {
        return others.meet(partitionId(), "allGather()", Objects.requireNonNull(message, "message"))
                .toArray(String[]::new);
    }

    public BarrierTaskInfo[] getTaskInfos() {
        return others.addresses().stream().map(BarrierTaskInfo::new).toArray(BarrierTaskInfo[]::new);
    }
}
