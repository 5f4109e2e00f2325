package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads one leaf of a nested column: the levels and values of some whole rows, for [NestedReader] to put together.
final class LeveledReader implements AutoCloseable {
    private static final int STEP = 1024;

    private final Pages pages;
    private final Node.Leaf leaf;
    /// Null if only the levels are wanted.
    private final @Nullable DataType type;

    // The levels of the entries `stepStart..stepStart + stepLength` of the current page.
    private final int[] stepRepetitions = new int[STEP];
    private final int[] stepDefinitions = new int[STEP];
    private final int[] picks = new int[STEP];
    private int stepStart;
    private int stepLength;
    private int usedOfStep;
    private int pageEntries;
    private int valuesPassed;
    /// The row of the last entry that was passed.
    private long row = -1;

    // What the last call to `read` found.
    int[] repetitions = new int[STEP];
    int[] definitions = new int[STEP];
    int entries;

    @Nullable
    FlatVector values;

    LeveledReader(Pages pages, Node.Leaf leaf, @Nullable DataType type) {
        this.pages = pages;
        this.leaf = leaf;
        this.type = type;
    }

    void read(long first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        long lastRow = first + rows[selection.count() - 1];
        VectorBuilder found = type == null ? null : VectorBuilder.of(type, selection.count());
        entries = 0;
        int next = 0;
        boolean more = true;
        while (more && (row < lastRow || leaf.repetition() > 0) && hasEntry(first + rows[next])) {
            if (entries + STEP > repetitions.length) {
                repetitions = Arrays.copyOf(repetitions, 2 * (entries + STEP));
                definitions = Arrays.copyOf(definitions, repetitions.length);
            }
            int firstValue = valuesPassed;
            int picked = 0;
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
            if (found != null && picked > 0) {
                long mark = scratch.mark();
                found.append(pages.open().values(firstValue, new Selection(picks, picked), scratch));
                scratch.release(mark);
            }
        }
        Damage.check(row == lastRow, "the column ends before its row group does");
        values = found == null ? null : found.build();
    }

    /// Makes sure that the step has an entry left, unless the chunk has none. Outside lists, an entry is a row, so
    /// pages that end before `wantedRow` stay unopened.
    private boolean hasEntry(long wantedRow) {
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
        stepLength = Math.min(STEP, pageEntries - stepStart);
        pages.open().readRepetitions(stepStart, stepLength, stepRepetitions);
        pages.open().readDefinitions(stepStart, stepLength, stepDefinitions);
        return true;
    }

    @Override
    public void close() {
        pages.close();
    }
}
