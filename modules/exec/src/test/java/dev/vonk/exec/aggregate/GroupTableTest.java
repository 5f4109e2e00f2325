package dev.vonk.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class GroupTableTest {
    private static final int BATCH = 1024;

    /// Half a million keys share some thirty 32-bit tags between them.
    @Test
    void tuplesWhoseTagsCollideGetGroupsOfTheirOwn() {
        check(2, row -> row % (1 << 19) << 40, 1 << 19);
    }

    @Test
    void packedKeysKeepTheirGroupsWhenTheyBecomeTuples() {
        check(2, row -> row % (1 << 19) < (1 << 19) - 5 ? row % (1 << 19) : row % (1 << 19) << 40, 1 << 19);
    }

    /// The ranges grow both ways and wrap around, nulls have garbage under them, and the table is cleared.
    @Test
    void keysOfAnyRangeGetTheGroupsOfAMap() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<DataType> types = Collections.nCopies(1 + random.nextInt(4), SimpleType.LONG);
            GroupTable table = GroupTable.of(types, random.nextInt(2) * 500);
            long centre =
                    List.of(0L, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE + 900).get(random.nextInt(4));
            Map<List<Object>, Integer> known = new HashMap<>();
            for (int round = 0, bits = 1; round < 12; round++, bits += random.nextInt(6)) {
                int size = 1 + random.nextInt(200);
                List<Vector> keys = new ArrayList<>();
                while (keys.size() < types.size()) {
                    keys.add(column(size, centre, 1 + random.nextInt(bits), random));
                }
                Batch batch = new Batch(keys, size);
                int[] groups = table.groupsOf(batch, new Scratch());
                Batch stored = table.keys();
                for (int row = 0; row < size; row++) {
                    known.putIfAbsent(batch.row(types, row), groups[row]);
                    assertThat(groups[row]).isEqualTo(known.get(batch.row(types, row)));
                    assertThat(stored.row(types, groups[row])).isEqualTo(batch.row(types, row));
                }
                assertThat(table.size()).isEqualTo(known.size());
                if (random.nextInt(8) == 0) {
                    table.clear();
                    known.clear();
                }
            }
        }
    }

    private static LongVector column(int size, long centre, int bits, Random random) {
        long[] values = random.longs(size).toArray();
        long[] nulls = new long[Bitmaps.words(size)];
        double nullShare = List.of(0.0, 0.0, 0.2, 1.0).get(random.nextInt(4));
        for (int row = 0; row < size; row++) {
            if (random.nextDouble() < nullShare) {
                Bitmaps.set(nulls, row);
            } else {
                values[row] = centre + (values[row] >> Long.SIZE - bits);
            }
        }
        return new LongVector(values, nullShare == 0 ? null : nulls, size);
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
