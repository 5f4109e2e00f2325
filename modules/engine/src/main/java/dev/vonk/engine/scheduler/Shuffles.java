package dev.vonk.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The shuffles of one query: what each holds, and who will still read it. Equal exchanges run once, and a shuffle is
/// freed after its last reader.
final class Shuffles {
    private final Backend.Run backend;
    private final List<Table> tables;
    private final JobState job;
    private final Map<Exchange, Twins> twins = new HashMap<>();
    private final Map<Integer, Written> written = new HashMap<>();

    /// Equal exchanges.
    private static final class Twins {
        /// How many of them the scheduler has yet to reach.
        int waiting;

        @Nullable
        ShuffleRead read;
    }

    private static final class Written {
        final int mappers;
        ShuffleSize size;
        /// The reads in plans whose stages have yet to run.
        int readers = 1;

        @Nullable
        Twins twins;

        Written(int mappers, ShuffleSize size) {
            this.mappers = mappers;
            this.size = size;
        }
    }

    Shuffles(Backend.Run backend, List<Table> tables, JobState job) {
        this.backend = backend;
        this.tables = tables;
        this.job = job;
    }

    /// Notes a plan that is going to run.
    void expect(PhysicalPlan plan) {
        if (plan instanceof Scan scan) {
            job.expect(tables.get(scan.table()).estimatedRows());
        }
        Twins equal = twinsOf(plan);
        if (equal == null || (equal.waiting++ == 0 && equal.read == null)) {
            PhysicalPlans.inputs(plan).forEach(this::expect);
        }
    }

    /// Notes that an expected plan will not run after all, but for its parts that `haveRun`.
    void forget(PhysicalPlan plan, Predicate<PhysicalPlan> haveRun) {
        if (haveRun.test(plan)) {
            return;
        }
        if (plan instanceof Scan scan) {
            job.expect(-tables.get(scan.table()).estimatedRows());
        } else if (plan instanceof ShuffleRead read) {
            release(read);
        }
        Twins equal = twinsOf(plan);
        if (equal != null && equal.read != null) {
            equal.waiting--;
            freeIfUnwanted(equal.read.shuffle());
        } else if (equal == null || --equal.waiting <= 0) {
            PhysicalPlans.inputs(plan).forEach(input -> forget(input, haveRun));
        }
    }

    /// A read of the exchange's rows. Unless an equal one has run, it comes from `run`, which may give up with
    /// null.
    @Nullable
    ShuffleRead read(Exchange exchange, Supplier<@Nullable ShuffleRead> run) {
        Twins equal = twinsOf(exchange);
        if (equal == null) {
            return run.get();
        }
        ShuffleRead read = equal.read;
        if (read != null) {
            retain(read);
        } else if ((read = run.get()) == null) {
            return null;
        }
        equal.waiting--;
        equal.read = read;
        entry(read.shuffle()).twins = equal;
        return read;
    }

    /// The shuffle starts with one reader.
    void add(int shuffle, int mappers, ShuffleSize size) {
        written.put(shuffle, new Written(mappers, size));
    }

    void retain(ShuffleRead read) {
        entry(read.shuffle()).readers++;
    }

    void release(ShuffleRead read) {
        entry(read.shuffle()).readers--;
        freeIfUnwanted(read.shuffle());
    }

    /// Turns the table that was built from a broadcast back into blocks.
    void unshare(ShuffleRead read) {
        entry(read.shuffle()).size = backend.unshare(read);
    }

    ShuffleSize size(ShuffleRead read) {
        return entry(read.shuffle()).size;
    }

    int mappers(ShuffleRead read) {
        return entry(read.shuffle()).mappers;
    }

    private void freeIfUnwanted(int shuffle) {
        Written entry = entry(shuffle);
        Twins equal = entry.twins;
        if (entry.readers == 0 && (equal == null || equal.waiting <= 0)) {
            backend.release(shuffle);
            written.remove(shuffle);
            if (equal != null) {
                equal.read = null;
                equal.waiting = 0;
            }
        }
    }

    /// A broadcast has none, since it is consumed by the table that is built from it.
    private @Nullable Twins twinsOf(PhysicalPlan plan) {
        return plan instanceof Exchange exchange && !(exchange.partitioning() instanceof Partitioning.Broadcast)
                ? twins.computeIfAbsent(exchange, _ -> new Twins())
                : null;
    }

    private Written entry(int shuffle) {
        return requireNonNull(written.get(shuffle));
    }
}
