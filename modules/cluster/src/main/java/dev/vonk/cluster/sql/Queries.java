package dev.vonk.cluster.sql;

import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.wire.Outbox;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.QueryState;
import java.util.HashSet;
import java.util.Set;

/// What the queries on one cluster share.
public final class Queries {
    final Carrier carrier;
    final Outbox outbox;
    final Homes homes = new Homes();
    private final Set<Long> tables = new HashSet<>();
    private long nextTable;

    public Queries(Carrier carrier, Outbox outbox) {
        this.carrier = carrier;
        this.outbox = outbox;
    }

    public Backend.Run begin(QueryState state, Settings settings, MemoryPool memory) {
        return new ClusterRun(this, state, settings, memory);
    }

    synchronized long newTable() {
        tables.add(nextTable);
        return nextTable++;
    }

    synchronized void dropTable(Table table) {
        tables.remove(table.id());
    }

    synchronized Table.Wanted wantedTables() {
        return new Table.Wanted(Set.copyOf(tables), nextTable);
    }
}
