package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.exec.spill.SpilledRows.Page;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/// Rows on disk, taken by number. Frames move forward with two ends, so remembering a few pages is enough.
final class PagedRows implements RowSource {
    private static final int PAGES_KEPT = 8;

    private final SpilledRows rows;
    private final Deque<Loaded> recent = new ArrayDeque<>();

    private record Loaded(int first, Batch batch) {
        boolean has(int row) {
            return row >= first && row - first < batch.size();
        }
    }

    PagedRows(SpilledRows rows) {
        this.rows = rows.flush();
    }

    @Override
    public int size() {
        return (int) rows.size();
    }

    @Override
    public Batch take(int[] wanted, int count, Scratch scratch) {
        int[] inPage = scratch.ints(count);
        BatchBuilder gathered = null;
        for (int from = 0, end = 0; ; from = end) {
            Loaded page = pageOf(wanted[from]);
            for (; end < count && page.has(wanted[end]); end++) {
                inPage[end] = wanted[end] - page.first;
            }
            if (end - from == count) {
                return page.batch.take(inPage, count, scratch);
            }
            gathered = gathered == null ? new BatchBuilder(rows.types(), count) : gathered;
            gathered.append(page.batch, inPage, from, end - from);
            if (end == count) {
                return gathered.build();
            }
        }
    }

    private Loaded pageOf(int row) {
        for (Loaded page : recent) {
            if (page.has(row)) {
                return page;
            }
        }
        List<Page> pages = rows.pages();
        int low = 0;
        for (int high = pages.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            low = pages.get(middle).firstRow() <= row ? middle : low;
            high = low == middle ? high : middle - 1;
        }
        if (recent.size() == PAGES_KEPT) {
            recent.removeLast();
        }
        recent.addFirst(new Loaded((int) pages.get(low).firstRow(), rows.read(pages.get(low))));
        return recent.getFirst();
    }

    @Override
    public RowSource keep(List<DataType> types, Consumer<Consumer<Batch>> producer) {
        SpilledRows kept = rows.sibling(types);
        producer.accept(kept::append);
        return new PagedRows(kept);
    }
}
