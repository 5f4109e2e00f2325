package dev.vonk.formats.parquet.write;

import static dev.vonk.formats.Folders.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.Folders;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.read.DeltaPages;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.TableWrite;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VOrderTest {
    private static final Map<String, String> ON = Map.of("parquet.vorder.enabled", "true");
    private static final int ROWS = 40_000;
    private static final StructType EVENTS = Folders.schema(
            SimpleType.DATE,
            StringType.STRING,
            SimpleType.LONG,
            new ArrayType(SimpleType.INT, true),
            StringType.STRING);

    @TempDir
    Path folder;

    private static List<List<Object>> rows(IntFunction<List<Object>> row) {
        return IntStream.range(0, ROWS).mapToObj(row).toList();
    }

    private static List<List<Object>> events() {
        Random random = new Random(1);
        return rows(i -> row(
                i % 1000 == 0 ? 2_932_896L : 19_000L + random.nextInt(365),
                i % 50 == 0 ? null : Bytes.of("kind " + random.nextInt(5)),
                i % 70 == 0 ? null : i == ROWS - 1 ? Long.MIN_VALUE : (long) random.nextInt(1_000_000),
                i % 3 == 0 ? null : List.of((long) i % 7),
                Bytes.of(Integer.toHexString(random.nextInt()))));
    }

    private Path write(
            String name, StructType schema, List<List<Object>> rows, Map<String, String> options, boolean sorted) {
        Path path = folder.resolve(name);
        TableWrite write = Folders.start(path, schema, false, options);
        TableWrite.Target target = sorted ? write.target().keepingOrder() : write.target();
        try (TableWrite.Writer writer = target.open(0, new MemoryPool(1L << 30))) {
            for (int from = 0; from < rows.size(); from += 1111) {
                writer.write(
                        Folders.batch(schema, rows.subList(from, Math.min(rows.size(), from + 1111))), new Scratch());
            }
            writer.finish();
        }
        write.commit();
        return path;
    }

    private static long size(Path table) {
        return Arrays.stream(table.toFile().listFiles()).mapToLong(File::length).sum();
    }

    private static List<List<Object>> sorted(List<List<Object>> rows) {
        return rows.stream().sorted(Values::compare).toList();
    }

    @Test
    void theSameRowsComeBackClusteredByTimeInASmallerFile() {
        List<List<Object>> events = events();
        Path ordered = write("ordered", EVENTS, events, ON, false);

        List<List<Object>> read = Folders.read(ordered);
        assertThat(sorted(read)).isEqualTo(sorted(events));
        assertThat(read.subList(0, ROWS / 10)).allMatch(row -> (Long) row.getFirst() < 19_000 + 50);
        assertThat(size(ordered)).isLessThan(size(write("plain", EVENTS, events, Map.of(), false)) * 9 / 10);
    }

    @Test
    void numbersOfASmallRangeKeepTheirValuesAndNulls() {
        Random random = new Random(3);
        List<List<Object>> numbers = rows(i -> row(
                i % 9 == 0 ? null : (long) Integer.MAX_VALUE - 97L * random.nextInt(4),
                (long) Integer.MIN_VALUE + 50L * random.nextInt(3),
                i < ROWS / 2 ? null : -7L));
        StructType schema = Folders.schema(SimpleType.INT, SimpleType.INT, SimpleType.LONG);
        assertThat(sorted(Folders.read(write("free", schema, numbers, ON, false))))
                .isEqualTo(sorted(numbers));
        assertThat(Folders.read(write("kept", schema, numbers, ON, true))).isEqualTo(numbers);
    }

    @Test
    void anOrderThatTheUserGaveStays() {
        assertThat(Folders.read(write("sorted", EVENTS, events(), ON, true))).isEqualTo(events());
    }

    @Test
    void theLinesOfAnOrderStayTogether() {
        Random random = new Random(2);
        List<List<Object>> lines = rows(i -> row(i / 4L, 19_000L + random.nextInt(365)));
        assertThat(Folders.read(write("lines", Folders.schema(SimpleType.LONG, SimpleType.DATE), lines, ON, false)))
                .isEqualTo(lines);
    }

    @Property(seed = "3", tries = 300)
    void deltasOfAnyWidthComeBack(@ForAll long seed) {
        Random random = new Random(seed);
        boolean narrow = random.nextBoolean();
        int spare = narrow ? random.nextInt(32, 64) : random.nextInt(64);
        long[] values = random.longs(random.nextInt(1, 1200))
                .map(value -> value >> spare)
                .toArray();
        if (random.nextBoolean()) { // A walk in small steps, which may wrap around.
            int bits = random.nextInt(31);
            long sign = random.nextBoolean() ? 1 : -1;
            values[0] = random.nextBoolean() ? values[0] : sign * (narrow ? Integer.MAX_VALUE : Long.MAX_VALUE);
            for (int i = 1; i < values.length; i++) {
                long next = values[i - 1] + sign * random.nextInt(1 << bits);
                values[i] = narrow ? (int) next : next;
            }
        }
        ByteSink page = new ByteSink();
        DeltaEncoder.encode(
                values,
                values.length,
                random.nextBoolean() ? DeltaEncoder.SMALL_BLOCK : DeltaEncoder.LARGE_BLOCK,
                narrow,
                page);

        assertThat(DeltaPages.decode(page.toByteArray(), narrow, values.length, random))
                .isEqualTo(values);
        int first = random.nextInt(values.length);
        int[] few = IntStream.iterate(first, row -> row < values.length, row -> row + random.nextInt(1, 600))
                .toArray();
        assertThat(DeltaPages.pick(page.toByteArray(), narrow, few))
                .isEqualTo(IntStream.of(few).mapToLong(row -> values[row]).toArray());
        long one = values[random.nextInt(values.length)];
        long other = random.nextBoolean() ? one : values[random.nextInt(values.length)];
        IntegerFilter bounds = new IntegerFilter(Math.min(one, other), Math.max(one, other), null);
        assertThat(DeltaPages.select(page.toByteArray(), narrow, first, values.length, bounds))
                .isEqualTo(IntStream.range(first, values.length)
                        .filter(row -> values[row] >= bounds.least() && values[row] <= bounds.greatest())
                        .toArray());
    }
}
