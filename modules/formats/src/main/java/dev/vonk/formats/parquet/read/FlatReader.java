package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.plan.table.IntegerFilter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads a column that is no part of a struct, list or map, so that each entry of a page is a row.
final class FlatReader implements ColumnReader {
    private static final int SKIP_AT_ONCE = 2048;

    private final Pages pages;
    private final DataType type;
    private final Pieces pieces;
    private long pageStart;
    private long pageEnd;
    /// How far the levels of a page with nulls have been read, and how many values came before that.
    private int rowsPassed;

    private int valuesPassed;

    FlatReader(Pages pages, DataType type) {
        this.pages = pages;
        this.type = type;
        pieces = new Pieces(type);
    }

    Pages pages() {
        return pages;
    }

    @Override
    public Vector read(long first, Selection rows, Scratch scratch) {
        seek(first + rows.rows()[0]);
        if (first >= pageStart && first + rows.rows()[rows.count() - 1] < pageEnd) {
            return readInPage((int) (first - pageStart), rows, scratch);
        }
        return readAcrossPages(first, rows, scratch);
    }

    /// Which of the rows `first..first + count` lie between the bounds, as the file stores them. It passes over
    /// them. Null if it meets a page that has no [DataPage#deltas].
    @Nullable
    Selection selectDeltas(long first, int count, IntegerFilter bounds, Scratch scratch) {
        int[] kept = scratch.ints(count);
        int found = 0;
        for (int done = 0, length; done < count; done += length) {
            seek(first + done);
            DeltaIntegers deltas = pages.open().deltas();
            if (deltas == null) {
                return null;
            }
            length = (int) Math.min(count - done, pageEnd - first - done);
            found = deltas.select((int) (first + done - pageStart), length, bounds, done, kept, found, scratch);
        }
        return new Selection(kept, found);
    }

    private void seek(long row) {
        while (row >= pageEnd) {
            Damage.check(pages.next(), "the column ends before its row group does");
            pageStart = pageEnd;
            pageEnd += pages.entries();
            rowsPassed = 0;
            valuesPassed = 0;
        }
    }

    private Vector readAcrossPages(long first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        int count = selection.count();
        int[] picks = scratch.ints(count);

        for (int done = 0, length; done < count; done += length) {
            long start = first + rows[done];
            seek(start);
            for (length = 0; done + length < count && first + rows[done + length] < pageEnd; length++) {
                picks[length] = rows[done + length] - rows[done];
            }
            Vector piece = readInPage((int) (start - pageStart), new Selection(picks, length), scratch);
            if (length == count) {
                return piece;
            }
            pieces.add(piece, count);
        }
        return Objects.requireNonNull(pieces.take(scratch));
    }

    private Vector readInPage(int first, Selection selection, Scratch scratch) {
        DataPage page = pages.open();
        if (page.isAllDefined()) {
            return page.values(first, selection, scratch);
        }
        int[] rows = selection.rows();
        int count = selection.count();
        int span = rows[count - 1] + 1;
        skipLevels(page, first, scratch);
        long[] spanNulls = scratch.bitmap(span + Long.SIZE);
        int values = span - page.markNulls(first, span, spanNulls);
        int firstValue = valuesPassed;
        rowsPassed += span;
        valuesPassed += values;
        if (values == span) {
            return page.values(firstValue, selection, scratch);
        }
        long[] nulls = count == span ? spanNulls : scratch.longs(Bitmaps.words(count));
        Selection picks = count == span ? Selection.all(values) : valuesOf(selection, spanNulls, nulls, scratch);
        return picks.isEmpty()
                ? ConstantVector.of(type, null, count)
                : Nulls.spread(page.values(firstValue, picks, scratch), nulls, count, scratch);
    }

    /// The numbers of the selected rows' values. The rows that have none are marked in `nulls`.
    private static Selection valuesOf(Selection selection, long[] spanNulls, long[] nulls, Scratch scratch) {
        int[] rows = selection.rows();
        int count = selection.count();
        int words = Bitmaps.words(rows[count - 1] + 1);
        int[] nullsBefore = scratch.ints(words);
        for (int word = 0, total = 0; word < words; word++) {
            nullsBefore[word] = total;
            total += Long.bitCount(spanNulls[word]);
        }
        int[] picks = scratch.ints(count);
        int picked = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            long marks = 0;
            for (int i = start, end = Math.min(count, start + Long.SIZE); i < end; i++) {
                int row = rows[i];
                long upToRow = spanNulls[row >>> 6] << ~row;
                picks[picked] = row - nullsBefore[row >>> 6] - Long.bitCount(upToRow);
                picked += (int) (~upToRow >>> 63);
                marks |= upToRow >>> 63 << i;
            }
            nulls[start >>> 6] = marks;
        }
        return new Selection(picks, picked);
    }

    private void skipLevels(DataPage page, int row, Scratch scratch) {
        long[] unread = scratch.longs(Bitmaps.words(SKIP_AT_ONCE) + 1);
        while (rowsPassed < row) {
            int step = Math.min(SKIP_AT_ONCE, row - rowsPassed);
            valuesPassed += step - page.markNulls(rowsPassed, step, unread);
            rowsPassed += step;
        }
    }

    @Override
    public void close() {
        pages.close();
    }
}
