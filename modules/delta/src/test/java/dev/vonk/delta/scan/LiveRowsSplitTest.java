package dev.vonk.delta.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.roaringbitmap.RoaringBitmap;

class LiveRowsSplitTest {
    static final int ROWS = 60;

    /// A file whose one column holds each row's index, and whose reader skips every third run, as pruning may.
    private record Counting() implements Split {
        @Override
        public long estimatedRows() {
            return ROWS;
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new SplitReader() {
                private int run = -1;

                @Override
                public int next() {
                    run += run % 3 == 1 ? 2 : 1;
                    return Math.clamp(ROWS - firstRow(), 0, batchSize);
                }

                @Override
                public long firstRow() {
                    return (long) run * batchSize;
                }

                @Override
                public Vector column(int field, Selection rows, Scratch scratch) {
                    return new LongVector(
                            Arrays.stream(rows.rows(), 0, rows.count())
                                    .mapToLong(row -> firstRow() + row)
                                    .toArray(),
                            null,
                            rows.count());
                }

                @Override
                public void close() {}
            };
        }
    }

    @Property(tries = 200, seed = "7")
    void leavesOutExactlyTheDeletedRows(
            @ForAll @Size(min = 1, max = 50) Set<@IntRange(max = ROWS - 1) Integer> deleted,
            @ForAll @IntRange(min = 1, max = 70) int batchSize) {
        List<Long> found = new ArrayList<>();
        try (SplitReader reader = new LiveRowsSplit(new Counting(), Location.of(Path.of("table")), inline(deleted), 1)
                .open(Pruner.NONE, batchSize)) {
            for (int count; (count = reader.next()) > 0; ) {
                Vector values = reader.column(0, Selection.all(count), new Scratch());
                Vector indexes = reader.column(1, Selection.all(count), new Scratch());
                for (int row = 0; row < count; row++) {
                    found.add((Long) Values.get(SimpleType.LONG, values, row));
                    assertThat(Values.get(SimpleType.LONG, indexes, row)).isEqualTo(found.getLast());
                }
            }
        }
        assertThat(found)
                .isEqualTo(LongStream.range(0, ROWS)
                        .filter(row -> row / batchSize % 3 != 2 && !deleted.contains((int) row))
                        .boxed()
                        .toList());
    }

    private static DeletionVector inline(Set<Integer> rows) {
        RoaringBitmap bitmap = new RoaringBitmap();
        rows.forEach(bitmap::add);
        int size = 16 + bitmap.serializedSizeInBytes();
        ByteBuffer bytes = ByteBuffer.allocate((size + 3) / 4 * 4).order(ByteOrder.LITTLE_ENDIAN);
        bitmap.serialize(bytes.putInt(DeletedRows.MAGIC).putLong(1).putInt(0));
        StringBuilder text = new StringBuilder();
        for (bytes.order(ByteOrder.BIG_ENDIAN).clear(); bytes.hasRemaining(); ) {
            long word = Integer.toUnsignedLong(bytes.getInt());
            for (long place = 85L * 85 * 85 * 85; place > 0; place /= 85) {
                text.append(DeletedRows.BASE_85.charAt((int) (word / place % 85)));
            }
        }
        return new DeletionVector("i", text.toString(), -1, size, rows.size());
    }
}
