package dev.vonk.cluster;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.scheduler.Backend;

/// What the engine finds as a service when its master is not local.
public final class Clusters implements Backend.Provider {
    @Override
    public Backend connect(Settings settings, MemoryPool memory, Events events) {
        return new ClusterBackend(settings, memory, events);
    }
}
