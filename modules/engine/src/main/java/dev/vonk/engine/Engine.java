package dev.vonk.engine;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.catalog.TemporaryViews;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.LocalBackend;
import dev.vonk.engine.scheduler.RunningQuery;
import dev.vonk.engine.scheduler.Threads;
import dev.vonk.plan.physical.PhysicalQuery;

/// What the sessions of one process share: threads and memory.
public final class Engine implements AutoCloseable {

    private static final double HELD_ROWS_SHARE = 0.5;

    private final Settings settings;
    private final Threads threads = new Threads();
    private final Backend backend;
    /// For cached and checkpointed DataFrames.
    final MemoryPool heldRows;
    final TemporaryViews globalViews = new TemporaryViews();

    /// Operators may use a share of the JVM's heap. Sessions start with `settings`.
    public Engine(Settings settings) {
        this(settings, MemoryPool.PROCESS);
    }

    public Engine(Settings settings, MemoryPool memory) {
        this.settings = settings;
        backend = new LocalBackend(threads, memory);
        heldRows = memory.child(HELD_ROWS_SHARE);
    }

    public Session newSession() {
        return new Session(this, settings);
    }

    RunningQuery start(PhysicalQuery query, Settings querySettings, Job job) {
        return new RunningQuery(query, querySettings, job.state, backend, threads);
    }

    @Override
    public void close() {
        threads.close();
    }
}
