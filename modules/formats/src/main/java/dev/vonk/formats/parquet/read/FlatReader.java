package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.formats.parquet.Damage;
import java.util.Objects;

/// Reads a column that is no part of a struct, list or map, so that each entry of a page is a row.
final class FlatReader implements ColumnReader {
    private static final int SKIP_AT_ONCE = 2048;

    private final Pages pages;
    private final DataType type;
    private long pageStart;
    private long pageEnd;
    /// How far the levels of a page with nulls have been read, and how many values came before that.
    private int rowsPassed;

    private int valuesPassed;

    FlatReader(Pages pages, DataType type) {
        this.pages = pages;
        this.type = type;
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

    private void seek(long row) {
        while (row >= pageEnd) {
            Damage.check(pages.next(), "the column ends before its row group does");
            pageStart = pageEnd;
            pageEnd += pages.entries();
            rowsPassed = 0;
            valuesPassed = 0;
        }
    }

    /// Joins a piece from each page. The result stays encoded for as long as all pieces are.
    private Vector readAcrossPages(long first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        int count = selection.count();
        int[] picks = scratch.ints(count);
        int[] ids = scratch.ints(count);
        FlatVector dictionary = null;
        VectorBuilder copy = null;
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
            if (copy == null && piece instanceof DictionaryVector encoded) {
                dictionary = encoded.dictionary();
                System.arraycopy(encoded.ids(), 0, ids, done, length);
                continue;
            }
            if (copy == null) {
                copy = VectorBuilder.of(type, count);
                if (dictionary != null) {
                    copy.append(new DictionaryVector(dictionary, ids, done));
                }
            }
            copy.append(piece);
        }
        return copy != null ? copy.build() : new DictionaryVector(Objects.requireNonNull(dictionary), ids, count);
    }

    private Vector readInPage(int first, Selection selection, Scratch scratch) {
        DataPage page = pages.open();
        if (page.isAllDefined()) {
            return page.values(first, selection, scratch);
        }
        int[] rows = selection.rows();
        int count = selection.count();
        int span = rows[count - 1] + 1;
        // The levels are 1 for a value and 0 for a null, so their running sum numbers the values.
        int[] levels = scratch.ints(Math.max(span + 1, SKIP_AT_ONCE));
        skipLevels(page, first, levels);
        page.readDefinitions(first, span, levels);
        int values = 0;
        for (int i = 0; i < span; i++) {
            int level = levels[i];
            levels[i] = values;
            values += level;
        }
        levels[span] = values;
        int firstValue = valuesPassed;
        rowsPassed += span;
        valuesPassed += values;
        if (values == span) {
            return page.values(firstValue, selection, scratch);
        }
        int[] picks = scratch.ints(count);
        long[] nulls = scratch.bitmap(count);
        int picked = 0;
        for (int i = 0; i < count; i++) {
            int defined = levels[rows[i] + 1] - levels[rows[i]];
            picks[picked] = levels[rows[i]];
            picked += defined;
            nulls[i >>> 6] |= (long) (1 - defined) << i;
        }
        return picked == 0
                ? ConstantVector.of(type, null, count)
                : Nulls.spread(page.values(firstValue, new Selection(picks, picked), scratch), nulls, count, scratch);
    }

    private void skipLevels(DataPage page, int row, int[] levels) {
        while (rowsPassed < row) {
            int step = Math.min(SKIP_AT_ONCE, row - rowsPassed);
            page.readDefinitions(rowsPassed, step, levels);
            int values = 0;
            for (int i = 0; i < step; i++) {
                values += levels[i];
            }
            valuesPassed += values;
            rowsPassed += step;
        }
    }

    @Override
    public void close() {
        pages.close();
    }
}
