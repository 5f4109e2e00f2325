package dev.vonk.exec.operator.user;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.operator.TaskContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Where a task, which pushes rows, meets the thread of a user's function, which pulls them. Only a few batches wait
/// here in each direction.
final class Handover {
    private static final int MOST_WAITING = 4;
    private static final long CANCEL_CHECK_MILLIS = 100;

    private final TaskContext context;
    private final Thread thread;
    private final Deque<ObjectRows.Chunk> inputs = new ArrayDeque<>();
    private final Deque<Batch> results = new ArrayDeque<>();
    private boolean inputEnded;
    /// The function has returned, or nobody wants its results any more.
    private volatile boolean over;

    private @Nullable Throwable failure;

    /// Unwinds the user's code. It is an error, so that handlers for exceptions let it through.
    private static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;
    }

    Handover(TaskContext context, Consumer<Handover> function) {
        this.context = context;
        // The user's code may compute for long, or block in native code, so a virtual thread would not do.
        thread = Thread.ofPlatform().daemon().name("vonk-user-function").unstarted(() -> run(function));
        thread.start();
    }

    boolean isOver() {
        return over;
    }

    /// On the task's thread: offers rows, and meanwhile passes results to `emit` for as long as that returns true.
    void give(ObjectRows.Chunk chunk, Predicate<Batch> emit) {
        pass(emit, true);
        synchronized (this) {
            if (!over) {
                inputs.add(chunk);
                notifyAll();
            }
        }
    }

    /// On the task's thread: there are no more rows. Returns when the function has.
    void end(Predicate<Batch> emit) {
        synchronized (this) {
            inputEnded = true;
            notifyAll();
        }
        pass(emit, false);
    }

    synchronized void abandon() {
        if (!over) {
            over = true;
            thread.interrupt();
        }
        failure = null;
        results.clear();
        notifyAll();
    }

    /// On the function's thread: the next rows, or null at their end.
    synchronized ObjectRows.@Nullable Chunk receive() {
        while (inputs.isEmpty() && !inputEnded) {
            awaitTask();
        }
        notifyAll();
        return inputs.poll();
    }

    /// On the function's thread.
    synchronized void deliver(Batch batch) {
        while (over || results.size() >= MOST_WAITING) {
            awaitTask();
        }
        results.add(batch);
        notifyAll();
    }

    private void pass(Predicate<Batch> emit, boolean untilRoom) {
        for (Batch batch = nextResult(untilRoom); batch != null; batch = nextResult(untilRoom)) {
            if (!emit.test(batch)) {
                abandon();
            }
        }
    }

    private synchronized @Nullable Batch nextResult(boolean untilRoom) {
        context.checkCancelled();
        try {
            while (results.isEmpty() && !over && !(untilRoom && inputs.size() < MOST_WAITING)) {
                wait(CANCEL_CHECK_MILLIS);
                context.checkCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            context.checkCancelled();
            throw VonkException.from(e);
        }
        if (results.isEmpty() && failure != null) {
            throw VonkException.from(failure);
        }
        notifyAll();
        return results.poll();
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void awaitTask() {
        if (over) {
            throw new Abandoned();
        }
        try {
            wait();
        } catch (InterruptedException _) {
            // Either the task is over, which the next round finds, or the user's code interrupted itself.
        }
    }

    private void run(Consumer<Handover> function) {
        Throwable thrown = null;
        try {
            function.accept(this);
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        synchronized (this) {
            failure = over ? null : thrown;
            over = true;
            notifyAll();
        }
    }
}
