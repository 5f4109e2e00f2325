package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.engine.catalog.TemporaryViews;
import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.RunningQuery;
import dev.vonk.engine.scheduler.Threads;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.plan.physical.PhysicalQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/// What the sessions of one process share: threads and memory.
public final class Engine implements AutoCloseable {

    private final Settings settings;
    final Threads threads = new Threads();
    private final Events events = new Events();
    private final Backend backend;
    private final MemoryPool memory;
    private final Set<Session> sessions = Collections.newSetFromMap(new WeakHashMap<>());
    private final AtomicInteger queries = new AtomicInteger();
    private volatile Supplier<Settings> sessionSettings = this::settings;
    private volatile Runnable whenIdle = () -> {};
    final TemporaryViews globalViews = new TemporaryViews();

    /// Operators may use a share of the JVM's heap. Sessions start with `settings`.
    public Engine(Settings settings) {
        this(settings, MemoryPool.PROCESS);
    }

    public Engine(Settings settings, MemoryPool memory) {
        this.settings = settings;
        backend = Backend.of(settings, threads, memory, events);
        this.memory = memory;
        events.executorAdded(
                Events.DRIVER,
                "localhost",
                threads.cores(),
                Runtime.getRuntime().maxMemory());
    }

    public Events events() {
        return events;
    }

    /// Those that it was started with.
    public Settings settings() {
        return settings;
    }

    /// Runs `action` whenever the last of the running queries has ended.
    public void whenIdle(Runnable action) {
        whenIdle = action;
    }

    public boolean isIdle() {
        return queries.get() == 0;
    }

    /// From now on, each new session asks `current` for its settings. Those that run already keep theirs.
    public void startSessionsWith(Supplier<Settings> current) {
        sessionSettings = current;
    }

    public Session newSession() {
        Session session = new Session(this, backend.sized(sessionSettings.get()));
        synchronized (sessions) {
            sessions.add(session);
        }
        return session;
    }

    /// What all sessions have asked to keep.
    public List<CachedData> cached() {
        List<Session> open;
        synchronized (sessions) {
            open = new ArrayList<>(sessions);
        }
        return open.stream().flatMap(session -> session.cached().stream()).toList();
    }

    RunningQuery start(PhysicalQuery query, Settings querySettings, Job job, Backend.Keeping keeping) {
        RunningQuery running =
                new RunningQuery(query, querySettings, job.state, backend, threads, memory, events, keeping);
        queries.incrementAndGet();
        running.onEnd(() -> {
            if (queries.decrementAndGet() == 0) {
                whenIdle.run();
            }
        });
        return running;
    }

    RddContext newRdds(Session session) {
        return new RddContext(session::settings, backend.openRdds(session.settings()), threads, events);
    }

    /// For rows that outlive the query that computes them.
    BlockStore newStore(Settings querySettings) {
        MemoryPool owner = querySettings.get(Setting.FORCE_SPILL) ? memory.starvedChild() : memory;
        return new BlockStore(owner, Revocable.Rank.HELD_ROWS, SpillFolders.of(querySettings));
    }

    @Override
    public void close() {
        try (threads) {
            backend.close();
        }
    }
}
