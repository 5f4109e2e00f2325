package dev.vonk.workers.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArrowStreamTest {
    private static final List<DataType> LEAVES = new ArrayList<>(List.of(SimpleType.values()));

    static {
        Collections.addAll(
                LEAVES,
                StringType.STRING,
                new DecimalType(12, 2),
                new DecimalType(38, 6),
                IntervalType.YEAR_TO_MONTH,
                IntervalType.DAY_TO_SECOND);
    }

    @Property(tries = 300, seed = "1")
    void rowsOfAnyTypeComeBackAsTheyWere(@ForAll long seed, @ForAll boolean wideOffsets) {
        Random random = new Random(seed);
        StructType schema = struct(random, 3);
        List<Batch> batches = batches(random, schema);

        ArrowReader.Contents read = ArrowReader.read(new ArrowWriter(schema, wideOffsets).stream(batches));

        assertThat(read.schema()).isEqualTo(schema);
        assertThat(rows(schema, read.batches())).isEqualTo(rows(schema, batches));
    }

    @Property(tries = 500, seed = "2")
    void aDamagedStreamIsRefusedOrCanBeReadToItsEnd(@ForAll long seed) {
        Random random = new Random(seed);
        StructType schema = struct(random, 2);
        byte[] stream = new ArrowWriter(schema, false).stream(batches(random, schema));
        stream[random.nextInt(Math.min(stream.length, 1000))] = (byte) random.nextInt();
        try {
            ArrowReader.Contents read = ArrowReader.read(stream);
            assertThat(rows(read.schema(), read.batches()))
                    .allMatch(row -> row.size() == read.schema().fields().size());
        } catch (VonkException refusal) {
            assertThat(refusal.condition()).isNotEqualTo("INTERNAL_ERROR");
        }
    }

    @Test
    void aStreamThatIsCutShortIsRefused() {
        StructType schema = new StructType(List.of(new Field("a", SimpleType.LONG, true)));
        byte[] stream = new ArrowWriter(schema, false)
                .stream(List.of(new Batch(List.of(ConstantVector.of(SimpleType.LONG, 7L, 100)), 100)));
        assertThatThrownBy(() -> ArrowReader.read(Arrays.copyOf(stream, stream.length - 50)))
                .hasMessageContaining("cut short");
    }

    @Test
    void whatLiesUnderANullStaysBehind() {
        StructType schema = new StructType(List.of(new Field("a", SimpleType.LONG, true)));
        Batch batch = new Batch(List.of(new LongVector(new long[] {1, 42}, new long[] {0b10}, 2)), 2);
        Batch read = ArrowReader.read(new ArrowWriter(schema, false).stream(List.of(batch)))
                .batches()
                .getFirst();
        assertThat(((LongVector) read.column(0)).values()).containsExactly(1, 0);
    }

    /// Rows are picked at random from a few, so that ranges overlap and come out of order.
    private static List<Batch> batches(Random random, StructType schema) {
        List<Batch> batches = new ArrayList<>();
        for (int count = random.nextInt(4); count > 0; count--) {
            int size = random.nextInt(1, 140);
            List<Vector> columns = new ArrayList<>();
            for (DataType type : schema.types()) {
                List<Object> values = new ArrayList<>();
                while (values.size() < 10) {
                    values.add(value(random, type));
                }
                Vector picked = new DictionaryVector(
                        Values.toVector(type, values), random.ints(size, 0, 10).toArray(), size);
                columns.add(random.nextBoolean() ? picked : picked.flatten(new Scratch()));
            }
            batches.add(new Batch(columns, size));
        }
        return batches;
    }

    private static List<List<Object>> rows(StructType schema, List<Batch> batches) {
        List<List<Object>> rows = new ArrayList<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                List<Object> values = new ArrayList<>();
                for (DataType type : schema.types()) {
                    values.add(Values.get(type, batch.column(values.size()), row));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    private static StructType struct(Random random, int depth) {
        List<Field> fields = new ArrayList<>();
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            fields.add(new Field("é" + i, type(random, depth - 1), true));
        }
        return new StructType(fields);
    }

    private static DataType type(Random random, int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(6)) {
            case 0 -> new ArrayType(type(random, depth - 1), true);
            case 1 -> new MapType(StringType.STRING, type(random, depth - 1), true);
            case 2 -> struct(random, depth);
            default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    }

    private static Object value(Random random, DataType type) {
        if (random.nextInt(5) == 0) {
            return null;
        }
        return switch (type) {
            case SimpleType.NULL -> null;
            case SimpleType.BOOLEAN -> random.nextBoolean();
            case SimpleType.FLOAT -> (double) random.nextFloat();
            case SimpleType.DOUBLE -> random.nextGaussian();
            case SimpleType.CALENDAR_INTERVAL ->
                new CalendarInterval(random.nextInt(), random.nextInt(), random.nextInt());
            case SimpleType.VARIANT -> new Bytes(new byte[] {1, 0, 0, 12, (byte) random.nextInt()});
            case SimpleType.BINARY -> Bytes.of("\0".repeat(random.nextInt(3)));
            case StringType _ -> Bytes.of(Integer.toString(random.nextInt()).repeat(random.nextInt(3)));
            case DecimalType decimal -> {
                BigInteger digits = new BigInteger(random.nextInt(3 * decimal.precision()), random);
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
            }
            case ArrayType array ->
                random.ints(random.nextInt(4))
                        .mapToObj(_ -> value(random, array.element()))
                        .toList();
            case MapType map ->
                random.ints(random.nextInt(4))
                        .mapToObj(key -> Arrays.asList(Bytes.of("k" + key), value(random, map.value())))
                        .toList();
            case StructType struct ->
                struct.types().stream().map(member -> value(random, member)).toList();
            default -> random.nextLong() >> (64 - 8 * ArrowSchemas.width(type));
        };
    }
}
