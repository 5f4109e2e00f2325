package dev.vonk.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class GroupTableTest {
    private static final int BATCH = 1024;

    /// Half a million keys share some thirty 32-bit tags between them.
    @Test
    void tuplesWhoseTagsCollideGetGroupsOfTheirOwn() {
        check(2, row -> row % (1 << 19), 1 << 19);
    }

    @Test
    void denseKeysThatSpreadOutKeepTheirGroups() {
        check(1, row -> row % 4096 < 3000 ? row % 4096 : row % 4096 << 40, 4096);
    }

    /// Runs cross the batches' ends, and the keys come a second time.
    @Test
    void ascendingKeysGetOneGroupForEachRun() {
        check(1, row -> row % (3 << 13) / 3 * 5 - 70, 1 << 13, 6 << 13);
    }

    private static void check(int width, LongUnaryOperator keyOfRow, int distinct) {
        check(width, keyOfRow, distinct, 2L * distinct);
    }

    private static void check(int width, LongUnaryOperator keyOfRow, int distinct, long rows) {
        GroupTable table = GroupTable.of(Collections.<DataType>nCopies(width, SimpleType.LONG), 0);
        Scratch scratch = new Scratch();
        for (long first = 0; first < rows; first += BATCH) {
            long[] keys = new long[BATCH];
            long start = first;
            Arrays.setAll(keys, i -> keyOfRow.applyAsLong(start + i));
            long mark = scratch.mark();
            int[] groups = table.groupsOf(
                    new Batch(Collections.nCopies(width, new LongVector(keys, null, BATCH)), BATCH), scratch);
            long[] stored = ((LongVector) table.keys().column(0)).values();
            assertThat(Arrays.stream(groups, 0, BATCH)
                            .mapToLong(group -> stored[group])
                            .toArray())
                    .isEqualTo(keys);
            scratch.release(mark);
        }
        assertThat(table.size()).isEqualTo(distinct);
    }
}
