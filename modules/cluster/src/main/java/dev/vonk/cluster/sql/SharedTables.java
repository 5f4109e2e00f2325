package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.ShuffleInput;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The join tables of an executor. One goes when a later task says that the driver no longer wants it.
final class SharedTables {
    private static final Map<Long, Built> TABLES = new HashMap<>();

    private SharedTables() {}

    /// A table and the tasks that use it.
    static final class Built {
        private int users;
        private @Nullable BuildSide side;
        private @Nullable TaskContext owner;

        /// The first task builds it while the others wait. Its time and memory go in `metrics`.
        synchronized BuildSide get(
                PhysicalPlan.HashJoin join, Table table, Workplace place, Map<Metric, Long> metrics) {
            if (side == null) {
                long start = System.nanoTime();
                MemoryPool pool = place.newPool();
                TaskContext context = place.newContext(0, new Scratch(), pool);
                context.onClose(pool::close);
                try {
                    side = build(join, table, place.host(), onCores(place.host().cores()), context);
                } catch (RuntimeException | Error failure) {
                    context.close();
                    throw failure;
                }
                context.scratch().trim();
                owner = context;
                metrics.put(Metric.BUILD_TIME, System.nanoTime() - start);
                metrics.put(Metric.PEAK_MEMORY, pool.peak());
                metrics.put(Metric.SPILLED_BYTES, pool.spilled());
            }
            return side;
        }
    }

    static BuildSide build(
            PhysicalPlan.HashJoin join, Table table, Node node, Parallelism threads, TaskContext context) {
        BlockRange all = BlockRange.ofReducers(0, 1);
        try (MemoryPool fetched = context.newPool()) {
            Shuffle rows = new ShuffleInput(table.rows(), Map.of(all, table.size()), node, fetched);
            return BuildSide.of(join, rows, all, threads, context);
        }
    }

    /// The executor's other tasks are likely to be waiting for the same table, so their cores are free.
    private static Parallelism onCores(int cores) {
        return cores == 1
                ? Parallelism.NONE
                : new Parallelism() {
                    @Override
                    public int threads() {
                        return cores;
                    }

                    @Override
                    public void forEach(int count, IntConsumer body) {
                        IntStream.range(0, count).parallel().forEach(body);
                    }
                };
    }

    static synchronized Built use(long id) {
        Built built = TABLES.computeIfAbsent(id, _ -> new Built());
        built.users++;
        return built;
    }

    static synchronized void leave(Built built) {
        built.users--;
    }

    static synchronized void keepOnly(Table.Wanted wanted) {
        TABLES.entrySet().removeIf(entry -> {
            Built built = entry.getValue();
            boolean goes = built.users == 0
                    && entry.getKey() < wanted.end()
                    && !wanted.ids().contains(entry.getKey());
            if (goes && built.owner != null) {
                built.owner.close();
            }
            return goes;
        });
    }
}
