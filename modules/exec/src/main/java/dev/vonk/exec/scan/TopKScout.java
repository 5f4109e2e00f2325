package dev.vonk.exec.scan;

import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.sort.CutOff;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.table.Split;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Goes ahead of a scan of wide rows for a small top-K, and reads only the filters' columns and the first key. That
/// brings the cut-off to its final place, after which the other columns are read for little more than K rows.
/// Otherwise each row that is among the first so far would cost a page of every column.
///
/// The tasks that start first scout all splits between them, and none waits for another.
public final class TopKScout {
    /// More rows than this lie in most of the pages.
    private static final int LARGEST_LIMIT = 128;
    /// What a column of strings or nested values costs to read, in columns of numbers.
    private static final int WIDE_COLUMN = 4;

    private final Scan keys;
    private final CutOff cutOff;
    private final ScoutedSplits splits;
    private final TaskContext context;
    /// The least prefixes of the split at hand.
    private long[] least = new long[0];

    private TopKScout(Scan keys, CutOff cutOff, ScoutedSplits splits, TaskContext context) {
        this.keys = keys;
        this.cutOff = cutOff;
        this.splits = splits;
        this.context = context;
    }

    /// It pays if the columns that it spares cost at least as much as those that it reads twice. Both passes must
    /// see the same rows, which rules out volatile filters, and those of joins, which may be skipped.
    ///
    /// @param cutOffs as for a [Scanner], and shared by all tasks of the scan
    public static @Nullable TopKScout ifItPays(
            Scan scan, Map<Integer, CutOff> cutOffs, ScoutedSplits splits, TaskContext context) {
        int key = cutOffs.keySet().iterator().next();
        CutOff cutOff = cutOffs.values().iterator().next();
        BitSet twice = new BitSet();
        twice.set(key);
        scan.filters().forEach(condition -> twice.or(Expressions.inputs(condition)));
        IntStream spared = scan.outputs().stream().mapToInt(Integer::intValue).filter(position -> !twice.get(position));
        if (cutOff.limit() == 0
                || cutOff.limit() > LARGEST_LIMIT
                || !scan.runtimeFilters().isEmpty()
                || scan.filters().stream().anyMatch(each -> Expressions.isVolatile(each) || Expressions.canFail(each))
                || cost(scan, spared) < Math.max(WIDE_COLUMN, cost(scan, twice.stream()))) {
            return null;
        }
        Scan keys = new Scan(scan.table(), scan.fields(), scan.fieldTypes(), scan.filters(), List.of(), List.of(key));
        return new TopKScout(keys, cutOff, splits, context);
    }

    private static int cost(Scan scan, IntStream positions) {
        return positions
                .map(position -> scan.fieldTypes().get(position).layout() == Layout.LONG ? 1 : WIDE_COLUMN)
                .sum();
    }

    /// Has `scanner` read one of the task's own splits, if that can hold one of the first rows.
    public void read(Split split, Scanner scanner, Operator target) {
        if (split.isDivisible() && Optimization.TOP_K_KEYS_FIRST.applies()) {
            scoutTheRest();
        }
        if (!splits.wasHandedOut(split)) {
            scanner.read(split, target);
        } else if (splits.isCandidate(split)) {
            scanner.read(split, target, _ -> {});
        }
    }

    private void scoutTheRest() {
        Scanner scanner = null;
        for (Split split; (split = splits.next()) != null; ) {
            if (scanner == null) {
                scanner = new Scanner(keys, Map.of(), Map.of(keys.outputs().getFirst(), cutOff), context);
            }
            least = new long[0];
            scanner.read(split, Operator.of(this::note));
            splits.add(split, least, cutOff);
        }
    }

    private void note(Batch batch) {
        long[] prefixes = cutOff.prefixes(batch.column(0), context.scratch());
        int count = 0;
        for (int i = 0; i < batch.size(); i++) {
            if (least.length < cutOff.limit() || prefixes[i] < least[least.length - 1]) {
                prefixes[count++] = prefixes[i];
            }
        }
        least = ScoutedSplits.merge(least, prefixes, count, cutOff);
    }
}
