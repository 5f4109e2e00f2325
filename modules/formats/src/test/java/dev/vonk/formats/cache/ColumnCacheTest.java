package dev.vonk.formats.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.Folders;
import dev.vonk.formats.parquet.write.RandomColumns;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnCacheTest {
    private static final int ROWS = 4 * Zone.ROWS;
    private static final StructType NUMBERS = Folders.schema(SimpleType.LONG);

    /// Rows in memory that count how many of them are decoded. The row `faulty` cannot be.
    private static final class Source implements ColumnSource {
        final StructType schema;
        final FlatVector values;
        long decoded;
        long faulty = -1;

        Source(StructType schema, FlatVector values) {
            this.schema = schema;
            this.values = values;
        }

        /// About four bytes for each row in the cache.
        static Source ofNumbers() {
            return new Source(
                    NUMBERS,
                    new LongVector(new Random(1).longs(ROWS, 0, 1 << 20).toArray(), null, ROWS));
        }

        @Override
        public StructType schema() {
            return schema;
        }

        @Override
        public long rows() {
            return values.size();
        }

        @Override
        public long firstRow() {
            return 0;
        }

        @Override
        public Object key(int field) {
            return this;
        }

        @Override
        public List<Range> ranges(Pruner pruner, IntPredicate cached) {
            return List.of(new Range(0, rows()));
        }

        @Override
        public Vector read(int field, long first, Selection rows, Scratch scratch) {
            int[] positions = Arrays.stream(rows.rows(), 0, rows.count())
                    .map(row -> row + (int) first)
                    .toArray();
            if (Arrays.stream(positions).anyMatch(row -> row == faulty)) {
                throw VonkException.execution("FAILED_READ_FILE.NO_HINT", "A bad value.", null);
            }
            decoded += positions.length;
            return values.take(positions, positions.length, scratch);
        }

        @Override
        public long bytes(int field) {
            return values.bytes();
        }

        @Override
        public void checkUnchanged() {}

        @Override
        public void close() {}
    }

    /// Reads the first `count` rows of each run, and returns how many rows were decoded for that.
    private static long scan(Source source, ColumnCache cache, int count) {
        long before = source.decoded;
        try (SourceReader reader = new SourceReader(source, Pruner.NONE, 2048, cache)) {
            while (reader.next() > 0) {
                assertThat(reader.column(0, Selection.all(count), new Scratch()).size())
                        .isEqualTo(count);
            }
        }
        return source.decoded - before;
    }

    private static Source warm(ColumnCache cache) {
        Source source = Source.ofNumbers();
        scan(source, cache, 1);
        scan(source, cache, 1);
        return source;
    }

    @Test
    void aColumnIsKeptWhenItIsReadAgain() {
        ColumnCache cache = new ColumnCache(new MemoryPool(1 << 24));
        Source source = Source.ofNumbers();
        assertThat(scan(source, cache, 1)).isEqualTo(ROWS / 2048);
        assertThat(cache.bytes()).isZero();
        assertThat(scan(source, cache, 1)).isEqualTo(ROWS);
        assertThat(scan(source, cache, 2048)).isZero();
    }

    @Test
    void differentScansKeepOnlyWhatTheBudgetAllows() {
        ColumnCache cache = new ColumnCache(new MemoryPool(1 << 24));
        Source source = Source.ofNumbers();
        while (cache.budget.spend()) {
            // Earlier queries have used it up.
        }
        for (int scan : new int[] {1, 2, 3}) {
            assertThat(new FieldReader(source, 0, cache, scan).zone(0, new Scratch()))
                    .isNull();
        }
        assertThat(new FieldReader(source, 0, cache, 2).zone(0, new Scratch())).isNotNull();
    }

    @Test
    void oneOffScansFlushNothing() {
        ColumnCache cache = new ColumnCache(new MemoryPool(6 * ROWS));
        Source hot = warm(cache);
        IntStream.range(0, 5).forEach(_ -> scan(Source.ofNumbers(), cache, 2048));
        assertThat(scan(hot, cache, 1)).isZero();
    }

    @Test
    void aLoopOverTooMuchKeepsAPartAndNewWorkReplacesOld() {
        ColumnCache cache = new ColumnCache(new MemoryPool(11 * ROWS));
        List<Source> loop = Stream.generate(Source::ofNumbers).limit(4).toList();
        IntStream.range(0, 3).forEach(_ -> loop.forEach(source -> scan(source, cache, 2048)));
        assertThat(loop.stream().mapToLong(source -> scan(source, cache, 2048)).sum())
                .isLessThanOrEqualTo(2L * ROWS);
        assertThat(scan(warm(cache), cache, 1)).isZero();
    }

    @Test
    void aQueryThatNeedsTheMemoryGetsIt() {
        MemoryPool process = new MemoryPool(1 << 20);
        ColumnCache cache = new ColumnCache(process);
        Source source = warm(cache);
        process.child().reserve(1 << 20);
        assertThat(cache.bytes()).isZero();
        assertThat(scan(source, cache, 2048)).isEqualTo(ROWS);
    }

    @Test
    void aBadValueFailsOnlyTheScansThatWantIt() {
        ColumnCache cache = new ColumnCache(new MemoryPool(1 << 24));
        Source source = Source.ofNumbers();
        source.faulty = 100;
        IntStream.range(0, 3).forEach(_ -> scan(source, cache, 100));
        assertThatThrownBy(() -> scan(source, cache, 101)).hasMessageContaining("A bad value");
    }

    @ParameterizedTest
    @CsvSource({"3000, 0, true", "3000, 3, true", "1, 1, true", "1000000000, 0, false", "1000000000, 9, false"})
    void stringsThatRepeatGetADictionary(int distinct, int oneNullIn, boolean recoded) {
        Random random = new Random(distinct);
        List<Bytes> values = IntStream.range(0, (RecodedStrings.ZONES + 2) * Zone.ROWS + 77)
                .mapToObj(_ -> oneNullIn > 0 && random.nextInt(oneNullIn) == 0
                        ? null
                        : Bytes.of(Integer.toString(random.nextInt(distinct))
                                .repeat(3)
                                .substring(3)))
                .toList();
        Source source = new Source(Folders.schema(StringType.STRING), Values.toVector(StringType.STRING, values));
        MemoryPool process = new MemoryPool(1 << 24);
        ColumnCache cache = new ColumnCache(process);
        IntStream.range(0, 2).forEach(_ -> scan(source, cache, 1));
        source.decoded = 0;

        try (SourceReader reader = new SourceReader(source, Pruner.NONE, 2048, cache)) {
            for (int size; (size = reader.next()) > 0; ) {
                Selection rows = someRows(random, size);
                Vector read = reader.column(0, rows, new Scratch());
                if (rows.isAll(2048)) {
                    assertThat(read instanceof DictionaryVector).isEqualTo(recoded);
                }
                int first = (int) reader.firstRow();
                assertThat(IntStream.range(0, rows.count()).mapToObj(i -> Values.get(StringType.STRING, read, i)))
                        .isEqualTo(Arrays.stream(rows.rows(), 0, rows.count())
                                .mapToObj(row -> values.get(first + row))
                                .toList());
            }
        }
        assertThat(source.decoded).isZero();
        assertThat(cache.bytes() < source.values.bytes() / 2).isEqualTo(recoded);
        cache.revoke(Long.MAX_VALUE);
        assertThat(process.used()).isZero();
    }

    @Test
    void eachPartOfANestedColumnHasADictionaryOfItsOwn(@TempDir Path folder) {
        StructType pair = Folders.schema(StringType.STRING, new ArrayType(StringType.STRING, true), SimpleType.LONG);
        List<List<Object>> rows = IntStream.range(0, 3 * Zone.ROWS)
                .mapToObj(i -> Collections.<Object>singletonList(
                        i % 11 == 0
                                ? null
                                : List.of(
                                        Bytes.of("outer" + i % 7),
                                        Collections.nCopies(i % 4, Bytes.of("inner" + i % 5)),
                                        (long) i)))
                .toList();
        Folders.append(folder, Folders.schema(pair), rows);
        IntStream.range(0, 3).forEach(_ -> assertThat(Folders.read(folder)).isEqualTo(rows));
    }

    @Test
    void aFileThatWasReplacedIsReadAnew(@TempDir Path folder) throws IOException {
        Folders.append(folder.resolve("old"), NUMBERS, List.of(List.of(1L)));
        Folders.append(folder.resolve("new"), NUMBERS, List.of(List.of(2L)));
        Path file = folder.resolve("old")
                .toFile()
                .listFiles((_, name) -> name.endsWith(".parquet"))[0]
                .toPath();
        Path other = folder.resolve("new")
                .toFile()
                .listFiles((_, name) -> name.endsWith(".parquet"))[0]
                .toPath();
        IntStream.range(0, 3).forEach(_ -> assertThat(Folders.read(file)).containsExactly(List.of(1L)));

        Files.setLastModifiedTime(other, Files.getLastModifiedTime(file));
        assertThat(Files.size(other)).isEqualTo(Files.size(file));
        Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);
        assertThat(Folders.read(file)).containsExactly(List.of(2L));
    }

    @Test
    void aListedFileIsCheckedEvenIfAllOfItIsInMemory(@TempDir Path folder) throws IOException {
        Folders.append(folder, NUMBERS, List.of(List.of(1L)));
        Path file = folder.toFile()
                .listFiles((_, name) -> name.endsWith(".parquet"))[0]
                .toPath();
        List<Split> splits = Folders.open(folder, Map.of()).splits(Pruner.NONE);
        Supplier<List<List<Object>>> rows = () -> Folders.rows(NUMBERS, splits, Pruner.NONE);
        IntStream.range(0, 3).forEach(_ -> assertThat(rows.get()).containsExactly(List.of(1L)));

        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThatThrownBy(rows::get).hasMessageContaining("changed after it was listed");
        Files.delete(file);
        assertThatThrownBy(rows::get).hasMessageContaining("removed after it was listed");
    }

    @Property(seed = "5", tries = 150)
    void zonesGiveBackAnyRowsOfAnyType(@ForAll long seed) {
        Random random = new Random(seed);
        RandomColumns columns = new RandomColumns(random);
        DataType type = columns.struct(2).types().getFirst();
        Vector vector = columns.vector(type, 1 + random.nextInt(400));
        Scratch scratch = new Scratch();
        long mark = scratch.mark();
        Zone zone = Zones.encode(type, vector, (_, found) -> found, scratch);
        scratch.release(mark);

        int first = random.nextInt(vector.size());
        Selection rows = someRows(random, vector.size() - first);
        Vector read = zone.read(first, rows, scratch);
        for (int i = 0; i < rows.count(); i++) {
            Object value = Values.get(type, vector, first + rows.rows()[i]);
            assertThat(Values.get(type, read, i)).isEqualTo(value);
            ColumnStatistics known = zone.statistics();
            assertThat(value == null || known.min() == null || Values.compare(known.min(), value) <= 0)
                    .isTrue();
            assertThat(value == null || known.max() == null || Values.compare(known.max(), value) >= 0)
                    .isTrue();
        }
    }

    @Property(seed = "6", tries = 300)
    void filtersOnCodesAgreeWithFiltersOnValues(@ForAll long seed) {
        Random random = new Random(seed);
        long base = random.nextLong() / 2;
        int spread = 1 << random.nextInt(20);
        int run = random.nextBoolean() ? 1 : 200;
        List<Long> values = new ArrayList<>();
        while (values.size() < 1000) {
            Long value = values.isEmpty() || random.nextInt(20) > 0 ? (Long) (base + random.nextInt(spread)) : null;
            values.addAll(Collections.nCopies(1 + random.nextInt(run), value));
        }
        IntegerZone zone = (IntegerZone) Zones.encode(
                SimpleType.LONG, Values.toVector(SimpleType.LONG, values), (_, found) -> found, new Scratch());
        long least = base + random.nextInt(-spread, spread);
        int span = 1 + random.nextInt(3 * spread);
        long[] members =
                random.nextBoolean() ? null : random.longs(span / 64 + 1).toArray();
        if (members != null) {
            members[span / 64] &= ~(1L << span);
        }

        int first = 64 * random.nextInt(4);
        Selection rows = someRows(random, 700);
        Selection kept = zone.select(new IntegerFilter(least, least + span - 1, members), first, rows, new Scratch());
        assertThat(Arrays.copyOf(kept.rows(), kept.count()))
                .isEqualTo(IntStream.range(0, rows.count())
                        .filter(i -> {
                            Long value = values.get(first + rows.rows()[i]);
                            return value != null
                                    && value >= least
                                    && value < least + span
                                    && (members == null || Bitmaps.get(members, (int) (value - least)));
                        })
                        .toArray());
    }

    private static Selection someRows(Random random, int size) {
        int oneIn = random.nextBoolean() ? 1 : 1 + random.nextInt(50);
        int[] rows = IntStream.range(0, size)
                .filter(row -> row == size - 1 || random.nextInt(oneIn) == 0)
                .toArray();
        return new Selection(rows, rows.length);
    }
}
