package dev.vonk.engine.scheduler;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.exec.operator.TaskContext;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// Whether a running query has failed. The first failure is the one that is reported, and it stops all tasks.
public final class QueryState implements TaskContext.Monitor {
    private final JobState job;
    private final Runnable wakeWaiters;
    private final JobTrace trace;
    private final Profiler profiler = new Profiler();
    private final AtomicReference<@Nullable VonkException> failure = new AtomicReference<>();

    QueryState(JobState job, JobTrace trace, Runnable wakeWaiters) {
        this.trace = trace;
        this.job = job;
        this.wakeWaiters = wakeWaiters;
    }

    /// A state that is cancelled with this one's job, and otherwise fails on its own, until its [#end].
    QueryState sibling() {
        QueryState sibling = new QueryState(job, trace, () -> {});
        job.started(sibling);
        return sibling;
    }

    void end() {
        job.ended(this);
    }

    /// A back end reports each task here.
    public JobTrace trace() {
        return trace;
    }

    /// Ends the trace, with the failure if there was one.
    void reportEnd() {
        job.reportEnd(trace, failure.get());
    }

    public Profiler profiler() {
        return profiler;
    }

    public void fail(Throwable cause) {
        if (failure.get() == null && failure.compareAndSet(null, VonkException.from(cause))) {
            wakeWaiters.run();
        }
    }

    @Override
    public void checkCancelled() {
        VonkException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    @Override
    public void scanned(long rows) {
        job.scanned(rows);
    }
}
