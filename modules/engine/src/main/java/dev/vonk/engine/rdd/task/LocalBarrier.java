package dev.vonk.engine.rdd.task;

import dev.vonk.engine.scheduler.QueryState;
import java.util.Collections;
import java.util.List;

/// The meeting point of a barrier stage's tasks in this process.
public final class LocalBarrier implements Task.Barrier {
    private static final long CANCELLATION_CHECK_MILLIS = 20;

    private final String[] messages;
    private final QueryState job;
    private List<String> gathered = List.of();
    private String call = "";
    private int arrived;
    private long round;
    private int finishedPartition = -1;

    public LocalBarrier(int tasks, QueryState job) {
        messages = new String[tasks];
        this.job = job;
    }

    @Override
    public synchronized List<String> meet(int partition, String name, String message) {
        checkIntact();
        if (arrived > 0 && !name.equals(call)) {
            throw new IllegalStateException(
                    "Task " + partition + " called " + name + " while others were waiting in " + call + ".");
        }
        call = name;
        messages[partition] = message;
        long mine = round;
        if (++arrived == messages.length) {
            gathered = List.of(messages);
            arrived = 0;
            round++;
            notifyAll();
        }
        while (round == mine) {
            checkIntact();
            try {
                wait(CANCELLATION_CHECK_MILLIS);
            } catch (InterruptedException e) {
                throw Iterators.unchecked(e);
            }
        }
        return gathered;
    }

    private void checkIntact() {
        job.checkCancelled();
        if (finishedPartition >= 0) {
            throw new IllegalStateException("Task " + finishedPartition + " has ended, so it will never reach this"
                    + " barrier. Every task must call barrier() and allGather() equally often.");
        }
    }

    @Override
    public List<String> addresses() {
        return Collections.nCopies(messages.length, "localhost");
    }

    /// Says that a task has ended.
    public synchronized void leave(int partition) {
        finishedPartition = partition;
        notifyAll();
    }
}
