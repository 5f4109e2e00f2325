package dev.vonk.exec.spill;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// A sequence of rows on disk, in pages of at most one batch. Many sequences may share a file. One thread appends;
/// after [#flush], any number may read, as often as they like.
public final class SpilledRows implements Iterable<Batch> {
    /// Pages of long rows are cut to about this size, so that a merge can hold one page of each of many runs.
    public static final int PAGE_BYTES = 1 << 18;

    private final SpillFile file;
    private final List<DataType> types;
    private final int pageRows;
    private final List<Page> pages = new ArrayList<>();
    private BatchBuilder pending;
    private long size;

    /// @param firstRow how many rows of the sequence come before it
    /// @param bytes what it takes in memory
    public record Page(SpillFile.Extent extent, long firstRow, int rows, long bytes) {}

    public SpilledRows(SpillFile file, List<DataType> types, int pageRows) {
        this.file = file;
        this.types = types;
        this.pageRows = pageRows;
        pending = new BatchBuilder(types, 0);
    }

    /// A new sequence in the same file.
    public SpilledRows sibling(List<DataType> otherTypes) {
        return new SpilledRows(file, otherTypes, pageRows);
    }

    public void append(Batch batch) {
        append(batch, Selection.all(batch.size()).rows(), 0, batch.size());
    }

    /// Appends the rows `rows[from..from + count)` of `batch`.
    public void append(Batch batch, int[] rows, int from, int count) {
        for (int end = from + count; from < end; ) {
            int taken = Math.min(end - from, pageRows - pending.size());
            pending.append(batch, rows, from, taken);
            from += taken;
            if (pending.size() == pageRows || pending.bytes() > 2 * PAGE_BYTES) {
                writePending();
            }
        }
    }

    /// Writes the last page and frees its buffer.
    public SpilledRows flush() {
        writePending();
        pending = new BatchBuilder(types, 0);
        return this;
    }

    private void writePending() {
        Batch rows = pending.build();
        long bytes = rows.bytes();
        int parts = (int) Math.min(rows.size(), Math.max(1, bytes / PAGE_BYTES));
        for (int part = 0; part < parts; part++) {
            int from = (int) ((long) rows.size() * part / parts);
            Batch page = rows.slice(from, (int) (rows.size() * (part + 1L) / parts) - from, new Scratch());
            pages.add(new Page(file.write(page), size, page.size(), bytes / parts));
            size += page.size();
        }
        if (pending.bytes() > 2 * PAGE_BYTES) {
            pending = new BatchBuilder(types, 0);
        } else {
            pending.clear();
        }
    }

    public List<DataType> types() {
        return types;
    }

    public long size() {
        return size + pending.size();
    }

    /// The memory that the unwritten page takes.
    public long bufferBytes() {
        return pending.bytes();
    }

    public List<Page> pages() {
        return pages;
    }

    /// The batch owns its memory.
    public Batch read(Page page) {
        return file.read(page.extent);
    }

    @Override
    public Iterator<Batch> iterator() {
        return pages.stream().map(this::read).iterator();
    }
}
