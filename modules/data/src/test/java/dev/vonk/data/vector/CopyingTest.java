package dev.vonk.data.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Slices and builders move nulls a word at a time and strings as words, at any offset.
class CopyingTest {
    private static final List<DataType> TYPES = List.of(SimpleType.LONG, new DecimalType(38, 0), StringType.STRING);

    private final Random random = new Random(1);

    @Test
    void slicesAndPickedRowsArriveAsTheyWere() {
        for (int round = 0; round < 600; round++) {
            DataType type = TYPES.get(round % TYPES.size());
            VectorBuilder builder = VectorBuilder.of(type, 0);
            List<Object> expected = new ArrayList<>();
            for (int part = 0; part < 4; part++) {
                int size = 1 + random.nextInt(300);
                double nullShare = random.nextInt(3) / 2.2;
                int digits = 1 + random.nextInt(36);
                List<Object> values = IntStream.range(0, size)
                        .mapToObj(_ -> random.nextDouble() < nullShare ? null : value(type, digits))
                        .toList();
                Batch whole = new Batch(List.of(Values.toVector(type, values)), size);
                int from = random.nextInt(size);
                int count = 1 + random.nextInt(size - from);
                if (random.nextBoolean()) {
                    builder.append(whole.slice(from, count, new Scratch()).column(0));
                    expected.addAll(values.subList(from, from + count));
                } else {
                    int[] rows = random.ints(size, 0, size).toArray();
                    builder.append(whole.column(0), rows, from, count);
                    IntStream.range(from, from + count).forEach(i -> expected.add(values.get(rows[i])));
                }
            }
            Vector built = builder.build();
            assertThat(IntStream.range(0, built.size()).mapToObj(row -> Values.get(type, built, row)))
                    .containsExactlyElementsOf(expected);
        }
    }

    private Object value(DataType type, int mostDigits) {
        StringBuilder digits = new StringBuilder();
        random.ints(random.nextInt(mostDigits + 1), 0, 10).forEach(digits::append);
        return type == SimpleType.LONG
                ? (Object) random.nextLong()
                : type instanceof DecimalType ? new BigDecimal("-1" + digits) : Bytes.of(digits.toString());
    }
}
