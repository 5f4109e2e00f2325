package dev.vonk.exec.sort;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.spill.SpilledRows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/// Merges sorted runs a page at a time. Of the runs' current pages, the one that ends first sets a bound that no
/// unread row is below. The rows up to it are gathered and radix-sorted, which beats a comparison heap.
final class RunMerger {
    private final KeyOrder order;
    private final TaskContext context;
    private final List<Cursor> cursors = new ArrayList<>();
    private final BatchBuilder gathered;

    private final class Cursor {
        final Iterator<Batch> pages;
        Batch page = new Batch(List.of(), 0);
        List<FlatVector> keys = List.of();
        int next;

        Cursor(SpilledRows run) {
            pages = run.iterator();
        }

        /// False at the end of the run.
        boolean fill() {
            if (next == page.size() && pages.hasNext()) {
                page = pages.next();
                keys = order.keysOf(page, new Scratch());
                next = 0;
            }
            return next < page.size();
        }

        int compareWithLastOf(int row, Cursor other) {
            return order.compare(keys, row, other.keys, other.page.size() - 1, 0);
        }

        /// The first row that is past the last row of `bound`, or with `tiesWait` not before it.
        int end(Cursor bound, boolean tiesWait) {
            int low = next;
            for (int high = page.size(), probe = next; low < high; probe = (low + high) >>> 1) {
                if (compareWithLastOf(probe, bound) < (tiesWait ? 0 : 1)) {
                    low = probe + 1;
                } else {
                    high = probe;
                }
            }
            return low;
        }
    }

    /// Ties come out in the order of `runs`.
    RunMerger(List<SpilledRows> runs, List<DataType> types, KeyOrder order, TaskContext context) {
        this.order = order;
        this.context = context;
        gathered = new BatchBuilder(types, 0);
        runs.forEach(run -> cursors.add(new Cursor(run)));
    }

    void forEach(Predicate<Batch> consumer) {
        Scratch scratch = context.scratch();
        for (Batch rows = gather(); rows.size() > 0; rows = gather()) {
            int[] sorted = RowSorter.sort(order, order.keysOf(rows, new Scratch()), rows.size());
            for (int from = 0; from < rows.size(); from += context.batchSize()) {
                context.checkCancelled();
                long mark = scratch.mark();
                int count = Math.min(context.batchSize(), rows.size() - from);
                int[] slice = scratch.ints(count);
                System.arraycopy(sorted, from, slice, 0, count);
                boolean wanted = consumer.test(rows.take(slice, count, scratch));
                scratch.release(mark);
                if (!wanted) {
                    return;
                }
            }
        }
    }

    /// The next rows: at least a batch of them while there are as many.
    private Batch gather() {
        gathered.clear();
        long bytes = 0;
        while (gathered.size() < context.batchSize() && bytes < SpilledRows.PAGE_BYTES) {
            cursors.removeIf(cursor -> !cursor.fill());
            if (cursors.isEmpty()) {
                break;
            }
            Cursor bound = cursors.getFirst();
            for (Cursor cursor : cursors) {
                bound = cursor.compareWithLastOf(cursor.page.size() - 1, bound) < 0 ? cursor : bound;
            }
            // The bound's next page may hold more ties, which must come before those of later runs.
            boolean tiesWait = false;
            for (Cursor cursor : cursors) {
                int end = cursor.end(bound, tiesWait);
                if (end > cursor.next) {
                    gathered.append(cursor.page, Selection.all(end).rows(), cursor.next, end - cursor.next);
                    cursor.next = end;
                }
                tiesWait |= cursor == bound;
            }
            bytes = gathered.size() < context.batchSize() ? gathered.build().bytes() : bytes;
        }
        return gathered.build();
    }
}
