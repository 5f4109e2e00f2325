package dev.vonk.exec.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Members;
import dev.vonk.data.vector.Selection;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSelectionTest {
    private static final double[] SHARES = {0, 0.002, 0.03, 0.5, 0.99, 1};

    private final Random random = new Random(1);

    @Test
    void flagsAndNullsGiveTheirRows() {
        for (int round = 0; round < 600; round++) {
            int size = random.nextInt(300);
            long[] bits = bits(size + Long.SIZE, SHARES[round % SHARES.length]);
            int[] flags = IntStream.range(0, size)
                    .map(row -> Bitmaps.get(bits, row) ? 1 : 0)
                    .toArray();
            check(Selection.ofFlags(flags, size), size, row -> Bitmaps.get(bits, row));
            check(Selection.notNull(bits, size, new Scratch()), size, row -> !Bitmaps.get(bits, row));
        }
    }

    @Test
    void membersAreFoundWhetherOrNotThePositionsAscend() {
        for (int round = 0; round < 1200; round++) {
            int size = 1 + random.nextInt(2048);
            int span = 1 + random.nextInt(4 * size);
            long[] members = bits(span, SHARES[round % SHARES.length]);
            int[] positions = random.ints(size, 0, span).sorted().toArray();
            for (int strays = random.nextInt(3); strays > 0; strays--) {
                positions[random.nextInt(size)] = random.nextInt(span);
            }
            check(Members.select(members, positions.clone(), size), size, row -> Bitmaps.get(members, positions[row]));
        }
    }

    private long[] bits(int size, double share) {
        long[] bits = new long[Bitmaps.words(size)];
        IntStream.range(0, size).filter(_ -> random.nextDouble() < share).forEach(bit -> Bitmaps.set(bits, bit));
        return bits;
    }

    private static void check(Selection selection, int size, IntPredicate passes) {
        assertThat(Arrays.copyOf(selection.rows(), selection.count()))
                .isEqualTo(IntStream.range(0, size).filter(passes).toArray());
    }
}
