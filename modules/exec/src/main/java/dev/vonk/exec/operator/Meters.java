package dev.vonk.exec.operator;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.metric.Metrics;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Measures the operators of one task from outside, at two readings of the clock for each batch that an operator gets.
/// It knows which operator is at work, so that whatever is counted or reserved through the task's context goes to
/// that one.
public final class Meters {
    private final MemoryPool taskMemory;
    private final IdentityHashMap<PhysicalPlan, Meter> meters = new IdentityHashMap<>();
    /// Takes what belongs to no operator, such as the wait for a client to fetch rows.
    private final Meter outside = new Meter();

    private Meter current = outside;
    private long since = System.nanoTime();

    private static final class Meter {
        final Metrics metrics = new Metrics();

        @Nullable
        MemoryPool memory;

        long rows;
        long nanoseconds;
    }

    Meters(MemoryPool taskMemory) {
        this.taskMemory = taskMemory;
    }

    /// Does `work`, such as making its operator, on the account of `node`.
    public <T> T on(PhysicalPlan node, Supplier<T> work) {
        Meter caller = enter(meter(node));
        T result = work.get();
        enter(caller);
        return result;
    }

    /// Returns `operator`, which does the work of `consumer` (null at a stage's end) on the rows of `producer`,
    /// with a meter in front.
    public Operator between(PhysicalPlan producer, @Nullable PhysicalPlan consumer, Operator operator) {
        Meter from = meter(producer);
        Meter to = consumer == null ? outside : meter(consumer);
        return new Operator() {
            @Override
            public void push(Batch batch) {
                from.rows += batch.size();
                Meter caller = enter(to);
                operator.push(batch);
                enter(caller);
            }

            @Override
            public void finish() {
                Meter caller = enter(to);
                operator.finish();
                enter(caller);
            }

            @Override
            public boolean wantsMore() {
                return operator.wantsMore();
            }
        };
    }

    /// What was measured, for each node that took part. Call it once, when the task's work is done.
    public IdentityHashMap<PhysicalPlan, Map<Metric, Long>> readings() {
        IdentityHashMap<PhysicalPlan, Map<Metric, Long>> readings = new IdentityHashMap<>();
        meters.forEach((node, meter) -> {
            meter.metrics.add(Metric.ROWS, meter.rows);
            meter.metrics.add(Metric.TIME, meter.nanoseconds);
            meter.metrics.add(Metric.PEAK_MEMORY, meter.memory == null ? 0 : meter.memory.peak());
            meter.metrics.add(Metric.SPILLED_BYTES, meter.memory == null ? 0 : meter.memory.spilled());
            readings.put(node, meter.metrics.values());
        });
        return readings;
    }

    Metrics metrics() {
        return current.metrics;
    }

    MemoryPool memory() {
        if (current.memory == null) {
            current.memory = taskMemory.child();
        }
        return current.memory;
    }

    private Meter meter(PhysicalPlan node) {
        return meters.computeIfAbsent(node, _ -> new Meter());
    }

    private Meter enter(Meter next) {
        long now = System.nanoTime();
        Meter previous = current;
        previous.nanoseconds += now - since;
        since = now;
        current = next;
        return previous;
    }
}
