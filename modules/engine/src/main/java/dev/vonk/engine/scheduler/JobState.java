package dev.vonk.engine.scheduler;

import dev.vonk.data.error.VonkException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/// How far an action has come, and whether it is still wanted. An action may run several queries.
public final class JobState {
    private final Set<QueryState> running = ConcurrentHashMap.newKeySet();
    private final LongAdder expectedRows = new LongAdder();
    private final LongAdder scannedRows = new LongAdder();
    private volatile boolean cancelled;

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
