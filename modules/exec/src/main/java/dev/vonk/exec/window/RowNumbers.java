package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.spill.SpilledRows;
import java.util.Iterator;
import java.util.List;

/// Some rows of a large partition, by their ascending numbers, on disk.
final class RowNumbers {
    private final SpilledRows numbers;
    private final SpilledRows partition;

    RowNumbers(SpilledRows partition) {
        this.partition = partition;
        numbers = partition.sibling(List.of(SimpleType.LONG));
    }

    /// Adds `rows` of the batch that the partition gets next.
    void add(Selection rows, Scratch scratch) {
        long[] values = scratch.longs(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            values[i] = partition.size() + rows.rows()[i];
        }
        numbers.append(new Batch(List.of(new LongVector(values, null, rows.count())), rows.count()));
    }

    Cursor cursor() {
        return new Cursor();
    }

    /// Moves forward only.
    final class Cursor {
        private final Iterator<Batch> pages = numbers.flush().iterator();
        private LongVector page = new LongVector(new long[0], null, 0);
        private int inPage;
        private int passed;
        private int previous;

        /// Passes the numbers below `row`, and returns how many there are.
        int passBelow(int row) {
            while (next() < row) {
                previous = next();
                inPage++;
                passed++;
            }
            return passed;
        }

        int previous() {
            return previous;
        }

        /// The partition's size if no number is left.
        int next() {
            if (inPage == page.size() && pages.hasNext()) {
                page = (LongVector) pages.next().column(0);
                inPage = 0;
            }
            return (int) (inPage < page.size() ? page.values()[inPage] : partition.size());
        }
    }
}
