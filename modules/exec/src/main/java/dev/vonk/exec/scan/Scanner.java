package dev.vonk.exec.scan;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.sort.CutOff;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.RunLost;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// Reads splits into a pipeline. Each filter's columns are decoded only for the rows that passed the filters before
/// it, and the other columns only for the rows that pass them all. The filters that reject most move to the front.
public final class Scanner {
    private static final int BATCHES_BETWEEN_REVIEWS = 32;
    /// A join's or a top-K's filter that passes more than this share of the rows costs more than it saves.
    private static final double USELESS_PASS_RATE = 0.9;
    /// The join hashes them again.
    private static final double USELESS_PASS_RATE_OF_STRINGS = 0.5;
    /// How many reviews such a filter sits out. It comes back, as rows further on may differ.
    private static final int REVIEWS_TO_REST = 16;
    private static final Vector UNREAD = new LongVector(new long[0], null, 0);

    private final Scan scan;
    private final TaskContext context;
    private final Scratch scratch;
    private final ScanPruner pruner;
    private final List<Step> steps = new ArrayList<>();
    private final int movableSteps;
    /// For each position: how many steps read it, plus one if it is output.
    private final int[] uses;
    private int batches;
    private long droppedByJoins;

    private static final class Step {
        final ScanFilter filter;
        final int[] columns;
        final @Nullable IntegerFilter onIntegers;
        long offered;
        long passed;
        int resting;

        Step(ScanFilter filter) {
            this.filter = filter;
            columns = filter.columns();
            onIntegers = filter.onIntegers();
        }

        double passRate() {
            return (passed + 1.0) / (offered + 2.0);
        }
    }

    /// @param cutOffs of the top-K that takes these rows, by the position of its first key
    public Scanner(
            Scan scan, Map<Integer, RuntimeFilter> runtimeFilters, Map<Integer, CutOff> cutOffs, TaskContext context) {
        this.scan = scan;
        this.context = context;
        scratch = context.scratch();
        List<ScanFilter> filters = ScanFilter.allOf(scan, runtimeFilters, context.partition());
        if (!cutOffs.isEmpty()
                && filters.stream().allMatch(ScanFilter::isMovable)
                && Optimization.TOP_K_IN_SCAN.applies()) {
            cutOffs.forEach((position, cutOff) -> filters.add(new ScanFilter.FromTopK(cutOff, position)));
        }
        pruner = new ScanPruner(scan, filters, context.metrics());
        filters.forEach(filter -> steps.add(new Step(filter)));
        movableSteps = (int) filters.stream().takeWhile(ScanFilter::isMovable).count();
        uses = new int[scan.fields().size()];
        steps.forEach(step -> Arrays.stream(step.columns).forEach(position -> uses[position]++));
        scan.outputs().forEach(position -> uses[position]++);
    }

    public void read(Split split, Operator target) {
        read(split, target, context.monitor()::scanned);
    }

    /// @param progress is told of all the split's rows, a few at a time
    void read(Split split, Operator target, LongConsumer progress) {
        long unreported = split.estimatedRows();
        try (SplitReader reader = split.open(pruner, context.batchSize())) {
            for (int size; target.wantsMore() && (size = reader.next()) > 0; unreported -= size) {
                context.checkCancelled();
                progress.accept(size);
                long mark = scratch.mark();
                try {
                    readRun(reader, size, target);
                } catch (RunLost _) {
                    // The user asked for this, and none of the run's rows has been passed on.
                }
                scratch.release(mark);
                if (++batches % BATCHES_BETWEEN_REVIEWS == 0 || batches == 1) {
                    review();
                }
            }
        }
        progress.accept(unreported);
        pruner.count(Metric.SPLITS_READ, 1);
        pruner.count(Metric.ROWS_READ, split.estimatedRows() - unreported);
        pruner.count(Metric.ROWS_DROPPED_BY_RUNTIME_FILTERS, droppedByJoins);
        droppedByJoins = 0;
    }

    private void readRun(SplitReader reader, int size, Operator target) {
        Selection rows = Selection.all(size);
        Vector[] columns = new Vector[uses.length];
        Arrays.fill(columns, UNREAD);
        int[] usesLeft = uses.clone();
        for (Step step : steps) {
            for (int position : step.columns) {
                usesLeft[position]--;
            }
            if (step.resting > 0) {
                continue;
            }
            Selection kept = select(reader, step, rows, columns);
            step.offered += rows.count();
            step.passed += kept.count();
            if (step.filter instanceof ScanFilter.FromJoin) {
                droppedByJoins += rows.count() - kept.count();
            }
            if (kept.isEmpty()) {
                return;
            }
            for (int position = 0; position < columns.length; position++) {
                if (columns[position] != UNREAD && usesLeft[position] > 0) {
                    columns[position] = columns[position].take(kept, scratch);
                }
            }
            rows = rows.narrow(kept, scratch);
        }
        List<Vector> output = new ArrayList<>(scan.outputs().size());
        for (int position : scan.outputs()) {
            decode(reader, position, rows, columns);
            output.add(columns[position]);
        }
        target.push(new Batch(output, rows.count()));
    }

    /// Leaves the work to the reader if it can do it without decoding.
    private Selection select(SplitReader reader, Step step, Selection rows, Vector[] columns) {
        if (step.onIntegers != null && columns[step.columns[0]] == UNREAD) {
            Selection kept = reader.select(scan.fields().get(step.columns[0]), step.onIntegers, rows, scratch);
            if (kept != null) {
                return kept;
            }
        }
        for (int position : step.columns) {
            decode(reader, position, rows, columns);
        }
        return step.filter.select(new Batch(Arrays.asList(columns), rows.count()), scratch);
    }

    private void decode(SplitReader reader, int position, Selection rows, Vector[] columns) {
        if (columns[position] == UNREAD) {
            columns[position] = reader.column(scan.fields().get(position), rows, scratch);
        }
    }

    private static boolean hashesStrings(Step step) {
        return step.filter instanceof ScanFilter.FromJoin join
                && join.filter().type().layout() == Layout.BYTES;
    }

    private void review() {
        if (movableSteps > 1 && Optimization.REORDER_SCAN_FILTERS.applies()) {
            steps.subList(0, movableSteps).sort(Comparator.comparingDouble(Step::passRate));
        }
        for (Step step : steps) {
            if (step.resting > 0) {
                step.resting--;
            } else if (batches > 1
                    && !(step.filter instanceof ScanFilter.Written)
                    && step.passRate() > (hashesStrings(step) ? USELESS_PASS_RATE_OF_STRINGS : USELESS_PASS_RATE)
                    && Optimization.REST_IDLE_RUNTIME_FILTERS.applies()) {
                step.resting = REVIEWS_TO_REST;
            } else {
                step.offered /= 2;
                step.passed /= 2;
            }
        }
    }
}
