package dev.vonk.engine.scheduler;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.List;

/// Chooses the keys at which to cut rows into ranges of about equal size, from a sample of them.
final class RangeBounds implements Backend.Results {

    private static final int SAMPLES_PER_RANGE = 32;
    /// So many cost nothing, and make a few ranges nearly even.
    private static final int FEWEST_SAMPLES = 1024;

    private final KeyOrder order;
    private final List<Expression> keys;
    private final long rows;
    private final int ranges;
    private final BatchBuilder sample;

    RangeBounds(List<Ordering> ordering, List<DataType> types, long rows, int ranges) {
        order = new KeyOrder(ordering, types);
        keys = ordering.stream()
                .<Expression>map(key -> new Expression.Input(key.position(), types.get(key.position()), true))
                .toList();
        this.rows = rows;
        this.ranges = (int) Math.min(ranges, rows);
        sample = new BatchBuilder(keyTypes(), 0);
    }

    boolean areNeeded() {
        return ranges > 1;
    }

    /// The plan whose results this object must be given.
    PhysicalPlan sampling(PhysicalPlan input) {
        return new PhysicalPlan.Project(new PhysicalPlan.Sample(input, step()), keys);
    }

    /// As [#sampling], and it reads no other columns.
    PhysicalPlan samplingKeys(PhysicalPlan.Scan scan) {
        List<Integer> outputs = order.keys().stream()
                .map(key -> scan.outputs().get(key.position()))
                .toList();
        return new PhysicalPlan.Sample(
                new PhysicalPlan.Scan(scan.table(), scan.fields(), scan.fieldTypes(), List.of(), List.of(), outputs),
                step());
    }

    private int step() {
        return Math.clamp(rows / Math.max(FEWEST_SAMPLES, (long) ranges * SAMPLES_PER_RANGE), 1, Integer.MAX_VALUE);
    }

    @Override
    public synchronized void add(int partition, Batch sampled) {
        sample.append(sampled);
    }

    @Override
    public void end(int partition) {}

    synchronized Batch choose() {
        Batch sampled = sample.build();
        List<FlatVector> values = order.normalize(sampled.columns(), new Scratch());
        int[] sorted = RowSorter.sort(order, values, sampled.size());
        BatchBuilder bounds = new BatchBuilder(keyTypes(), ranges);
        // A bound that repeated the one before it would make an empty range.
        for (int at = 0, previous = -1; at < sorted.length && bounds.size() < ranges - 1; at++) {
            boolean isDue = (at + 1L) * ranges >= (bounds.size() + 1L) * sorted.length;
            if (isDue && (previous < 0 || order.compare(values, previous, values, sorted[at], 0) < 0)) {
                bounds.append(sampled, sorted, at, 1);
                previous = sorted[at];
            }
        }
        return bounds.build();
    }

    private List<DataType> keyTypes() {
        return keys.stream().map(Expression::type).toList();
    }
}
