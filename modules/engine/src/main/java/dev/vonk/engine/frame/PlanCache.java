package dev.vonk.engine.frame;

import dev.vonk.data.metric.HitRate;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.events.CachedData;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.statistics.Estimator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The DataFrames and tables that a session has asked to cache. Each is computed when a query first contains its plan,
/// and again if its tables' files have changed since.
public final class PlanCache implements AutoCloseable {
    private final List<Entry> entries = new CopyOnWriteArrayList<>();

    /// Spark's storage level, which is remembered and has no effect.
    public record Level(boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replication) {
        public static final Level NONE = new Level(false, false, false, false, 1);
        public static final Level DEFAULT = new Level(true, true, false, true, 1);
    }

    private static final class Entry {
        final LogicalPlan plan;
        final Level level;
        /// The canonical plan, with its tables open, that `rows` is from.
        @Nullable
        LogicalPlan computed;

        volatile @Nullable HeldRows rows;
        final HitRate reads = new HitRate();

        Entry(LogicalPlan plan, Level level) {
            this.plan = FreshColumns.canonical(plan);
            this.level = level;
        }

        synchronized @Nullable HeldRows rowsOf(LogicalPlan current, Function<LogicalPlan, HeldRows> compute) {
            boolean hit = current.equals(computed);
            reads.note(hit);
            if (!hit) {
                release();
                rows = compute.apply(current);
                computed = current;
            }
            return rows;
        }

        /// Takes no lock, which is held while the rows are computed.
        CachedData report() {
            HeldRows held = rows;
            int partitions = held == null ? 0 : held.partitions();
            return new CachedData(
                    CachedData.Kind.DATAFRAME,
                    String.join(", ", plan.schema().names()),
                    partitions,
                    partitions,
                    held == null
                            ? -1
                            : IntStream.range(0, partitions)
                                    .mapToLong(held::rows)
                                    .sum(),
                    held == null ? 0 : held.bytes(),
                    reads.hits(),
                    reads.misses());
        }

        synchronized void release() {
            Optional.ofNullable(rows).ifPresent(HeldRows::close);
            rows = null;
            computed = null;
        }
    }

    public synchronized void add(LogicalPlan plan, Level level) {
        if (find(plan).isEmpty() && !level.equals(Level.NONE)) {
            entries.add(new Entry(plan, level));
        }
    }

    public synchronized void remove(LogicalPlan plan) {
        find(plan).ifPresent(entry -> {
            entries.remove(entry);
            entry.release();
        });
    }

    public List<CachedData> report() {
        return entries.stream().map(Entry::report).toList();
    }

    public Level level(LogicalPlan plan) {
        return find(plan).map(entry -> entry.level).orElse(Level.NONE);
    }

    /// `plan` with a scan of cached rows in the place of each cached subplan.
    public LogicalPlan use(LogicalPlan plan, Function<LogicalPlan, HeldRows> compute) {
        return replace(plan, (entry, cached, source) -> {
            HeldRows rows =
                    entry.rowsOf(FreshColumns.canonical(StoredTables.open(cached)), _ -> compute.apply(source.get()));
            return rows == null ? null : rows.table();
        });
    }

    /// As [#use], for EXPLAIN: nothing is computed.
    public LogicalPlan preview(LogicalPlan plan, UnaryOperator<LogicalPlan> optimize) {
        return replace(plan, (_, _, source) -> {
            LogicalPlan optimized = optimize.apply(source.get());
            return new CachedPlan(optimized, (long) new Estimator().rows(optimized));
        });
    }

    private interface Replacement {
        /// `source` gives `cached` with the cached plans below it replaced.
        @Nullable
        Table of(Entry entry, LogicalPlan cached, Supplier<LogicalPlan> source);
    }

    private LogicalPlan replace(LogicalPlan plan, Replacement replacement) {
        if (entries.isEmpty()) {
            return plan;
        }
        Supplier<LogicalPlan> source = () -> Plans.mapSubqueries(
                Plans.mapInputs(plan, input -> replace(input, replacement)), query -> replace(query, replacement));
        return find(plan)
                .map(entry -> replacement.of(entry, plan, source))
                .<LogicalPlan>map(rows -> new Scan(
                        rows, IntStream.range(0, plan.output().size()).boxed().toList(), plan.output()))
                .orElseGet(source);
    }

    private Optional<Entry> find(LogicalPlan plan) {
        List<Entry> alike = entries.stream()
                .filter(entry -> entry.plan.getClass() == plan.getClass()
                        && entry.plan.schema().types().equals(plan.schema().types()))
                .toList();
        LogicalPlan canonical = alike.isEmpty() ? plan : FreshColumns.canonical(plan);
        return alike.stream().filter(entry -> entry.plan.equals(canonical)).findFirst();
    }

    @Override
    public synchronized void close() {
        entries.forEach(Entry::release);
        entries.clear();
    }
}
