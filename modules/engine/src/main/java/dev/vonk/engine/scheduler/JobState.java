package dev.vonk.engine.scheduler;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// How far an action has come, and whether it is still wanted. An action may run several queries.
public final class JobState {
    private final Set<QueryState> running = ConcurrentHashMap.newKeySet();
    private final LongAdder expectedRows = new LongAdder();
    private final LongAdder scannedRows = new LongAdder();
    private volatile boolean cancelled;
    private volatile Event.Label label = Event.Label.NONE;
    private volatile boolean reportedFailure;
    private volatile @Nullable JobTrace lastEnded;

    /// What the queries that start from now on are called.
    public void label(Event.Label next) {
        label = next;
    }

    /// Adds the statement to the label.
    public void labelSql(String sql) {
        Event.Label was = label;
        label = new Event.Label(was.action(), sql, was.tags());
    }

    public Event.Label label() {
        return label;
    }

    /// The stages of the queries that are running, or else of the last one.
    public List<JobTrace.Progress> stages() {
        JobTrace last = lastEnded;
        if (running.isEmpty() && last != null) {
            return last.progress();
        }
        return running.stream()
                .map(QueryState::trace)
                .distinct()
                .flatMap(trace -> trace.progress().stream())
                .toList();
    }

    /// Tells of a failure that none of its queries has had, such as a mistake in the SQL or a commit that was
    /// refused.
    public void reportFailure(Events events, Settings settings, Throwable failure) {
        if (!reportedFailure && !cancelled) {
            JobTrace trace = new JobTrace(events, () -> {});
            trace.started(label, settings, null);
            reportEnd(trace, VonkException.from(failure));
        }
    }

    void reportEnd(JobTrace trace, @Nullable VonkException failure) {
        if (failure != null) {
            reportedFailure = true;
        }
        trace.ended(failure);
    }

    public void cancel() {
        cancelled = true;
        running.forEach(query -> query.fail(cancellation()));
    }

    public void checkCancelled() {
        if (cancelled) {
            throw cancellation();
        }
    }

    public double progress() {
        return Math.clamp(scannedRows.sum() / Math.max(1.0, expectedRows.doubleValue()), 0, 1);
    }

    void started(QueryState query) {
        running.add(query);
        if (cancelled) {
            query.fail(cancellation());
        }
    }

    void ended(QueryState query) {
        lastEnded = query.trace();
        running.remove(query);
    }

    void expect(long rows) {
        expectedRows.add(rows);
    }

    void scanned(long rows) {
        scannedRows.add(rows);
    }

    static VonkException cancellation() {
        return VonkException.execution("OPERATION_CANCELED", "The query was cancelled.", null);
    }
}
