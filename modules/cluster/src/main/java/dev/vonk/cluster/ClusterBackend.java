package dev.vonk.cluster;

import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.rdd.ClusterRdds;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.engine.scheduler.RddBackend;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/// One engine's use of a cluster. Spark allows one application in a process, so all its engines share that.
final class ClusterBackend implements Backend {
    private static final long MOST_BROADCAST_BYTES = 1L << 30;
    private static final int BROADCASTS_IN_MEMORY = 12;

    private final Application application;
    private final MemoryPool memory;
    private final Runnable stopReporting;
    private final AtomicBoolean isOpen = new AtomicBoolean(true);

    ClusterBackend(Settings settings, MemoryPool memory, Events events) {
        this.memory = memory;
        application = Application.join(settings);
        stopReporting = application.carrier().report(events);
    }

    @Override
    public int slots() {
        return application.carrier().slots();
    }

    @Override
    public Settings sized(Settings given) {
        Carrier carrier = application.carrier();
        Map<String, String> values = new HashMap<>(given.values());
        values.putIfAbsent(Setting.PARALLELISM.key(), String.valueOf(Math.max(2, slots())));
        values.putIfAbsent(
                Setting.EXECUTORS.key(),
                String.valueOf(Math.max(2, carrier.executors().size())));
        values.putIfAbsent(
                Setting.LARGEST_BROADCAST.key(),
                Math.min(MOST_BROADCAST_BYTES, carrier.executorMemory() / BROADCASTS_IN_MEMORY) + "b");
        return new Settings(values);
    }

    @Override
    public Run begin(QueryState state, Settings settings) {
        return application.queries().begin(state, sized(settings), memory);
    }

    @Override
    public RddBackend openRdds(Settings settings) {
        return new ClusterRdds(application.carrier(), application.outbox(), settings);
    }

    @Override
    public void close() {
        if (isOpen.getAndSet(false)) {
            stopReporting.run();
            application.leave();
        }
    }
}
