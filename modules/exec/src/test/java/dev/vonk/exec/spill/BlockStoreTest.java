package dev.vonk.exec.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.shuffle.RowBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockStoreTest {
    private static final int ROWS = 1000;
    private static final List<DataType> TYPES =
            List.of(SimpleType.LONG, SimpleType.LONG, StringType.STRING, StringType.STRING);

    private final Random random = new Random(1);

    @Test
    void aLargeStorePacksItsBlocksAndGivesThemBackFromMemoryOrDisk(@TempDir Path folder) {
        MemoryPool pool = new MemoryPool(64 << 20);
        try (BlockStore store = new BlockStore(pool, Revocable.Rank.BLOCKS, new SpillFolders(folder.toString()))) {
            var _ = store.keep(new Batch(List.of(new LongVector(new long[7 << 20], null, 1)), 1));
            long before = pool.used();
            Batch rows = batch(true);
            int[] starts = {0, 333, 333, ROWS};
            BlockStore.Chunk chunk = store.add(rows, starts);
            assertThat(pool.used() - before).isLessThan(rows.bytes() * 3 / 4);
            for (int round = 0; round < 2; round++) {
                for (int block = 0; block < 3; block++) {
                    List<Object> read = new ArrayList<>();
                    chunk.read(block, block + 1, part -> read.addAll(boxed(part.batch(), part.from(), part.to())));
                    assertThat(read).isEqualTo(boxed(rows, starts[block], starts[block + 1]));
                }
                pool.child().reserve(round == 0 ? 64 << 20 : 0);
                assertThat(pool.spilled()).isPositive();
            }
        }
    }

    @Test
    void aBufferKeepsIdsAcrossDictionariesUntilPlainStringsCome() {
        RowBuffer buffer = new RowBuffer(TYPES, 0, true);
        List<Object> expected = new ArrayList<>();
        for (boolean encoded : List.of(true, true, false, true)) {
            Batch rows = batch(encoded);
            buffer.append(rows);
            expected.addAll(boxed(rows, 0, ROWS));
            assertThat(boxed(buffer.build(), 0, buffer.size())).isEqualTo(expected);
            assertThat(buffer.build().column(3) instanceof DictionaryVector).isEqualTo(buffer.size() <= 2 * ROWS);
        }
    }

    private Batch batch(boolean encoded) {
        BatchBuilder builder = new BatchBuilder(TYPES.subList(0, 3), ROWS);
        for (int row = 0; row < ROWS; row++) {
            builder.appendRow(Arrays.asList(
                    random.nextLong(), row % 7 == 0 ? null : row - 500L, row % 5 == 0 ? null : Bytes.of("r" + row)));
        }
        DictionaryVector ids = new DictionaryVector(
                Values.toVector(StringType.STRING, Arrays.asList(Bytes.of("d" + random.nextInt()), null, Bytes.of(""))),
                random.ints(ROWS, 0, 3).toArray(),
                ROWS);
        List<Vector> columns = new ArrayList<>(builder.build().columns());
        columns.add(encoded ? ids : ids.flatten(new Scratch()));
        return new Batch(columns, ROWS);
    }

    private static List<Object> boxed(Batch rows, int from, int to) {
        return IntStream.range(from, to)
                .<Object>mapToObj(row -> IntStream.range(0, TYPES.size())
                        .mapToObj(column -> Values.get(TYPES.get(column), rows.column(column), row))
                        .toList())
                .toList();
    }
}
