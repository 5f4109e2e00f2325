package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads one leaf of a nested column: the levels and values of some whole rows, for [NestedReader] to put together.
final class LeveledReader implements AutoCloseable {
    private static final int STEP = 512;

    private final Pages pages;
    private final Node.Leaf leaf;
    /// Null if only the levels are wanted.
    private final @Nullable Pieces pieces;

    // The levels of the entries `stepStart..stepStart + stepLength` of the current page.
    private int[] stepRepetitions = new int[0];
    private int[] stepDefinitions = new int[0];
    private int[] picks = new int[0];
    private int stepStart;
    private int stepLength;
    private int usedOfStep;
    private int pageEntries;
    private int valuesPassed;
    /// The row of the last entry that was passed.
    private long row = -1;

    // What the last call to `read` found.
    int[] repetitions = new int[0];
    int[] definitions = new int[0];
    int entries;
    /// Unless this is -1, each entry is a row and has this definition level, and the arrays are not filled.
    int sharedDefinition;
    /// Null if no entry has a value.
    @Nullable
    Vector values;

    LeveledReader(Pages pages, Node.Leaf leaf, @Nullable DataType type) {
        this.pages = pages;
        this.leaf = leaf;
        pieces = type == null ? null : new Pieces(type);
    }

    void read(long first, Selection selection, Scratch scratch) {
        values = null;
        if (!readAlike(first, selection, scratch)) {
            sharedDefinition = -1;
            readEntries(first, selection, scratch);
        }
    }

    /// The members of a struct, and lists that nobody fills, mostly have one level for all rows of a batch.
    private boolean readAlike(long first, Selection selection, Scratch scratch) {
        if (!findEntry(first + selection.rows()[0]) || first <= row) {
            return false;
        }
        int at = stepStart + usedOfStep;
        long span = first + selection.rows()[selection.count() - 1] - row;
        // Only the entry after a list shows that the list has ended.
        long examined = leaf.repetition() > 0 ? span + 1 : span;
        if (at + examined > pageEntries || !pages.open().startsRows(at, (int) examined)) {
            return false;
        }
        sharedDefinition = pages.open().sharedDefinition(at, (int) span);
        if (sharedDefinition < 0) {
            return false;
        }
        if (sharedDefinition == leaf.definition()) {
            if (pieces != null) {
                values = pages.open().values(valuesPassed + (int) (first - row - 1), selection, scratch);
            }
            valuesPassed += (int) span;
        }
        entries = selection.count();
        row += span;
        stepStart = at + (int) span;
        stepLength = 0;
        usedOfStep = 0;
        return true;
    }

    private void readEntries(long first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        long lastRow = first + rows[selection.count() - 1];

        entries = 0;
        int next = 0;
        boolean more = true;
        while (more && (row < lastRow || leaf.repetition() > 0) && hasEntry(first + rows[next])) {
            if (entries + stepLength - usedOfStep > repetitions.length) {
                repetitions = Arrays.copyOf(repetitions, Math.max(selection.count(), 2 * entries + STEP));
                definitions = Arrays.copyOf(definitions, repetitions.length);
            }
            int firstValue = valuesPassed;
            int picked = 0;
            long rowAtHand = stepRepetitions[usedOfStep] == 0 ? row + 1 : row;
            if (rowAtHand >= first && selection.count() == rows[selection.count() - 1] + 1) {
                // Every row from here to the last is wanted.
                picked = takeEntries(lastRow);
                next = (int) (row - first);
            }
            for (; usedOfStep < stepLength; usedOfStep++) {
                if (stepRepetitions[usedOfStep] == 0) {
                    if (row == lastRow) {
                        more = false;
                        break;
                    }
                    if (++row > first + rows[next]) {
                        next++;
                    }
                }
                Damage.check(row >= 0, "the column starts in the middle of a row");
                int defined = stepDefinitions[usedOfStep] == leaf.definition() ? 1 : 0;
                if (row == first + rows[next]) {
                    repetitions[entries] = stepRepetitions[usedOfStep];
                    definitions[entries++] = stepDefinitions[usedOfStep];
                    picks[picked] = valuesPassed - firstValue;
                    picked += defined;
                }
                valuesPassed += defined;
            }
            if (pieces != null && picked > 0) {
                long mark = scratch.mark();
                pieces.add(pages.open().values(firstValue, new Selection(picks, picked), scratch), selection.count());
                scratch.release(mark);
            }
        }
        Damage.check(row == lastRow, "the column ends before its row group does");
        values = pieces == null ? null : pieces.take(scratch);
    }

    /// Takes the step's entries as long as they cannot lie past `lastRow`, and returns how many have a value.
    private int takeEntries(long lastRow) {
        int picked = 0;
        for (int count; (count = (int) Math.min(stepLength - usedOfStep, lastRow - row)) > 0; ) {
            int started = 0;
            for (int i = usedOfStep; i < usedOfStep + count; i++) {
                started += stepRepetitions[i] - 1 >>> 31;
                picked += leaf.definition() - stepDefinitions[i] - 1 >>> 31;
            }
            System.arraycopy(stepRepetitions, usedOfStep, repetitions, entries, count);
            System.arraycopy(stepDefinitions, usedOfStep, definitions, entries, count);
            usedOfStep += count;
            entries += count;
            row += started;
        }
        System.arraycopy(Selection.all(picked).rows(), 0, picks, 0, picked);
        valuesPassed += picked;
        return picked;
    }

    /// Makes sure that the step has an entry left, unless the chunk has none.
    private boolean hasEntry(long wantedRow) {
        if (!findEntry(wantedRow)) {
            return false;
        }
        if (stepLength == 0) {
            stepLength = Math.min(STEP, pageEntries - stepStart);
            if (stepRepetitions.length < stepLength) {
                stepRepetitions = new int[STEP];
                stepDefinitions = new int[STEP];
                picks = new int[STEP];
            }
            pages.open().readRepetitions(stepStart, stepLength, stepRepetitions);
            pages.open().readDefinitions(stepStart, stepLength, stepDefinitions);
        }
        return true;
    }

    /// Goes to the page of the next entry. Outside lists, an entry is a row, so pages that end before `wantedRow`
    /// stay unopened.
    private boolean findEntry(long wantedRow) {
        if (usedOfStep < stepLength) {
            return true;
        }
        stepStart += stepLength;
        stepLength = 0;
        usedOfStep = 0;
        while (stepStart == pageEntries || leaf.repetition() == 0 && row + pageEntries - stepStart < wantedRow) {
            row += pageEntries - stepStart;
            if (!pages.next()) {
                return false;
            }
            pageEntries = pages.entries();
            stepStart = 0;
            valuesPassed = 0;
        }
        return true;
    }

    @Override
    public void close() {
        pages.close();
    }
}
