package dev.vonk.exec.join;

import dev.vonk.data.vector.Bitmaps;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// What the probe rows of one partition have found, while they pass each piece of a [SpilledBuild] in turn. What
/// depends on all of a row's matches, or on its having none, is emitted in the last pass.
final class Passes {
    /// Of the whole build side.
    final boolean buildHasNullKey;
    /// Whether the probe batches have one more column, which the output must end with too.
    final boolean numbered;

    private final BitSet matched = new BitSet();
    private final BitSet unknown = new BitSet();
    private int firstRow;
    private boolean last;

    Passes(boolean buildHasNullKey, boolean numbered) {
        this.buildHasNullKey = buildHasNullKey;
        this.numbered = numbered;
    }

    /// The next batch starts at `firstRow` of the partition.
    void moveTo(long firstRow, boolean last) {
        this.firstRow = Math.toIntExact(firstRow);
        this.last = last;
    }

    /// Returns whether the row had a match before.
    boolean noteMatch(int row) {
        boolean before = matched.get(firstRow + row);
        matched.set(firstRow + row);
        return before;
    }

    boolean neverMatches(int row) {
        return last && !matched.get(firstRow + row);
    }

    /// Adds to a batch's marks those of the earlier passes, and returns whether they are final.
    boolean combine(long[] marks, long @Nullable [] unknownMarks, int size) {
        for (int row = 0; row < size; row++) {
            if (marks[row] != 0) {
                matched.set(firstRow + row);
            } else if (matched.get(firstRow + row)) {
                marks[row] = 1;
            } else if (unknownMarks != null && (Bitmaps.get(unknownMarks, row) || unknown.get(firstRow + row))) {
                unknown.set(firstRow + row);
                Bitmaps.set(unknownMarks, row);
            }
        }
        return last;
    }
}
