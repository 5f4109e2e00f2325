package dev.vonk.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What DuckDB writes, we read as DuckDB reads it.
class DuckDbFilesTest {
    /// Each column's expression, in terms of a whole number `n`, and the type that Spark gives it.
    private static final List<List<String>> COLUMNS =
            """
            n % 3 = 0; BOOLEAN
            (n % 256 - 128)::TINYINT; TINYINT
            (n % 65536 - 32768)::SMALLINT; SMALLINT
            (n % 4294967296 - 2147483648)::INTEGER; INT
            (n % 5000000)::BIGINT; BIGINT
            (hash(n)::HUGEINT - 9223372036854775808)::BIGINT; BIGINT
            (n % 256)::UTINYINT; SMALLINT
            (n % 65536)::USMALLINT; INT
            (n % 4294967296)::UINTEGER; BIGINT
            hash(n); DECIMAL(20,0)
            (n / 7)::FLOAT; FLOAT
            CASE n % 11 WHEN 0 THEN 'NaN'::DOUBLE WHEN 1 THEN '-Infinity'::DOUBLE ELSE n / 7 END; DOUBLE
            ((n % 19999 - 9999) / 100)::DECIMAL(4,2); DECIMAL(4,2)
            (n - 500000000000)::DECIMAL(18,3); DECIMAL(18,3)
            (n - 500000000000)::DECIMAL(25,2); DECIMAL(25,2)
            ((n - 500000000000)::HUGEINT * hash(n))::DECIMAL(38,4); DECIMAL(38,4)
            DATE '0900-01-01' + (n % 800000)::INTEGER; DATE
            make_timestamp(n * 1001 - 400000000000000); TIMESTAMP_NTZ
            make_timestamp(n * 1000)::TIMESTAMP_MS; TIMESTAMP_NTZ
            make_timestamptz(n * 1001); TIMESTAMP
            repeat('é', n % 4) || left(n::VARCHAR, n % 15); STRING
            unhex(md5(n::VARCHAR)); BINARY
            NULL::INTEGER; INT
            [nullif(x, 2) FOR x IN range(n % 5)]; ARRAY<BIGINT>
            [CASE WHEN x <> 1 THEN [y::VARCHAR FOR y IN range((n + x) % 3)] END FOR x IN range(n % 4)]; ARRAY<ARRAY<STRING>>
            {a: nullif(n % 3, 0), b: CASE WHEN n % 5 > 0 THEN {c: n::VARCHAR} END}; STRUCT<a: BIGINT, b: STRUCT<c: STRING>>
            map_from_entries([('k' || x, CASE WHEN x <> 1 THEN {d: [n, NULL]} END) FOR x IN range(n % 4)]); MAP<STRING, STRUCT<d: ARRAY<BIGINT>>>
            """.lines().map(line -> List.of(line.split("; ", -1))).toList();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "uncompressed, V1, 1000000, 0",
        "snappy, V1, 40, 30",
        "snappy, V2, 1000000, 30",
        "gzip, V1, 1000000, 97",
        "zstd, V2, 700, 0",
        "lz4_raw, V2, 1000000, 0"
    })
    void everyType(String codec, String version, int distinct, int percentNull) throws Exception {
        String columns = IntStream.range(0, COLUMNS.size())
                .mapToObj(i -> "CASE WHEN hash(i + %d) %% 100 >= %d THEN %s END AS c%d"
                        .formatted(i, percentNull, COLUMNS.get(i).getFirst(), i))
                .collect(Collectors.joining(", "));
        Path path = DuckDb.write(
                folder.resolve("all.parquet"),
                "SELECT %s FROM (SELECT i, (hash(i %% %d) %% 1000000000000)::BIGINT AS n FROM range(5000) t(i))"
                        .formatted(columns, distinct),
                "COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 4096".formatted(codec, version));
        Reading reading = Reading.of(path);
        assertThat(reading.format().rows(reading.file())).isEqualTo(5000);
        for (int i = 0; i < COLUMNS.size(); i++) {
            Field field = reading.schema().fields().get(i);
            assertThat(field.type().sql()).isEqualTo(COLUMNS.get(i).getLast());
            reading.assertColumn(i, DuckDb.read(path, field));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "uncompressed"})
    void pagesLargerThanTheirWindows(String codec) throws Exception {
        Path path = DuckDb.write(folder.resolve("large.parquet"), """
                SELECT (hash(i) % 2000000)::BIGINT AS key, i // 4 AS sorted, nullif(hash(i) % 3000, 7)::INTEGER AS coded,
                    repeat(md5(i::VARCHAR), CASE WHEN i % 50000 = 9 THEN 20000 ELSE i % 3 END) AS text
                FROM range(120000) t(i)""", "COMPRESSION " + codec);
        Reading reading = Reading.of(path);
        for (int i = 0; i < 4; i++) {
            reading.assertColumn(i, DuckDb.read(path, reading.schema().fields().get(i)));
        }
    }

    /// Stretches of rows that are alike, of every length, between others that are not.
    @ParameterizedTest
    @ValueSource(ints = {7, 300, 5000})
    void nestedColumnsWithLongRunsOfOneShape(int run) throws Exception {
        Path path = DuckDb.write(folder.resolve("runs.parquet"), """
                SELECT CASE WHEN kind <> 0 THEN {a: CASE WHEN kind <> 1 THEN i END, b: (i %% 5)::VARCHAR,
                        c: CASE WHEN kind <> 2 THEN {d: CASE WHEN kind <> 5 OR i %% 3 = 0 THEN i::VARCHAR END} END} END AS members,
                    CASE kind WHEN 0 THEN NULL WHEN 1 THEN [] WHEN 2 THEN [NULL] WHEN 3 THEN [i] WHEN 4 THEN [i, 1]
                        ELSE range(i %% 3) END AS list,
                    CASE kind WHEN 0 THEN [NULL] WHEN 1 THEN [[]] WHEN 2 THEN [] ELSE [[{e: i}]] END AS lists
                FROM (SELECT i, i // %d %% 6 AS kind FROM range(40000) t(i))""".formatted(run), "");
        Reading reading = Reading.of(path);
        for (int i = 0; i < 3; i++) {
            reading.assertColumn(i, DuckDb.read(path, reading.schema().fields().get(i)));
        }
    }

    @Test
    void dictionariesStayEncodedWithTheirNulls() throws Exception {
        Reading reading = read("SELECT nullif(i % 5, 0)::VARCHAR AS c FROM range(3000) t(i)", "");
        Split split = reading.format()
                .splits(reading.file(), reading.schema(), Pruner.NONE)
                .getFirst();
        try (SplitReader reader = split.open(Pruner.NONE, 100)) {
            DictionaryVector first = (DictionaryVector) reader.column(0, Selection.all(reader.next()), new Scratch());
            DictionaryVector second = (DictionaryVector) reader.column(0, Selection.all(reader.next()), new Scratch());
            assertThat(second.dictionary()).isSameAs(first.dictionary());
            assertThat(second.isNull(0)).isTrue();
        }
    }

    @Test
    void columnsAreWidenedAndMatchedByName() throws Exception {
        Reading reading = read(
                "SELECT -300 AS i, 1.5::FLOAT AS f, -12.34::DECIMAL(4,2) AS d, DATE '1970-01-02' AS day, {a: 1, b: 2} AS s",
                "");
        assertThat(reading.as("I", SimpleType.LONG).column(0)).containsExactly(-300L);
        assertThat(reading.as("i", SimpleType.DOUBLE).column(0)).containsExactly(-300.0);
        assertThat(reading.as("i", new DecimalType(12, 2)).column(0)).containsExactly(new BigDecimal("-300.00"));
        assertThat(reading.as("f", SimpleType.DOUBLE).column(0)).containsExactly(1.5);
        assertThat(reading.as("d", new DecimalType(38, 30)).column(0))
                .containsExactly(new BigDecimal("-12.34").setScale(30));
        assertThat(reading.as("day", SimpleType.TIMESTAMP_NTZ).column(0)).containsExactly(86_400_000_000L);
        assertThat(reading.as("absent", StringType.STRING).column(0)).containsExactly((Object) null);
        Field absent = new Field("z", SimpleType.INT, true);
        assertThat(reading.as("s", new StructType(List.of(absent, new Field("B", SimpleType.LONG, true))))
                        .column(0))
                .containsExactly(Arrays.asList(null, 2L));
        assertThat(reading.as("s", new StructType(List.of(absent))).column(0))
                .containsExactly(Collections.singletonList(null));
        assertThatThrownBy(() -> reading.as("d", new DecimalType(4, 3)).column(0))
                .hasMessageContainingAll(
                        "PARQUET_COLUMN_DATA_TYPE_MISMATCH",
                        "`d`",
                        "DECIMAL(4,3)",
                        reading.file().path());
        assertThatThrownBy(() -> reading.as("i", SimpleType.BYTE).column(0))
                .hasMessageContaining("does not fit TINYINT");
    }

    @Test
    void sparksNoteTellsIntervals() throws Exception {
        IntervalType hours = new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.MINUTE);
        StructType noted = new StructType(List.of(
                new Field("m", IntervalType.YEAR_TO_MONTH, true), new Field("h", new ArrayType(hours, true), true)));
        Reading reading = read(
                "SELECT 14 AS m, [60000000::BIGINT] AS h",
                "KV_METADATA {'org.apache.spark.sql.parquet.row.metadata': '" + TypeJson.print(noted) + "'}");
        assertThat(reading.schema()).isEqualTo(noted);
        assertThat(reading.column(0)).containsExactly(14L);
        assertThat(reading.column(1)).containsExactly(List.of(60_000_000L));
    }

    @Test
    void theLegacyCalendarIsRebased() throws Exception {
        // The Julian 1000-01-01 is the Gregorian 1000-01-06.
        String query = "SELECT DATE '1000-01-06' AS d, TIMESTAMPTZ '1000-01-06 08:00:00+00' AS t";
        long day = LocalDate.of(1000, 1, 1).toEpochDay();
        Reading legacy = read(
                query,
                "KV_METADATA {'org.apache.spark.version': '2.4.8', 'org.apache.spark.timeZone': 'America/Los_Angeles'}");
        assertThat(legacy.column(0)).containsExactly(day);
        assertThat(legacy.candidates(day)).containsExactly(day);
        // Midnight in Los Angeles was at UTC-8 to `java.util`, and is at UTC-7:52:58 to `java.time`.
        assertThat(legacy.column(1))
                .containsExactly(Instant.parse("1000-01-01T07:52:58Z").getEpochSecond() * 1_000_000);

        Path unmarked = DuckDb.write(folder.resolve("unmarked.parquet"), query, "");
        assertThat(Reading.of(unmarked).column(0)).containsExactly(day + 5);
        assertThat(Reading.of(unmarked, Map.of("datetimerebasemode", "legacy")).column(0))
                .containsExactly(day);
        assertThatThrownBy(() -> Reading.of(unmarked, Map.of("datetimeRebaseMode", "EXCEPTION"))
                        .column(0))
                .hasMessageContainingAll("READ_ANCIENT_DATETIME", "unmarked.parquet");
    }

    @Test
    void typesThatSparkLacksAreNamed() {
        assertThatThrownBy(() -> read("SELECT TIMESTAMP_NS '2020-01-01' AS moment", ""))
                .hasMessageContainingAll("PARQUET_TYPE_ILLEGAL", "`moment`", "nanosAsLong");
    }

    @Test
    void settingsChangeTheInferredTypes() throws Exception {
        Path path = DuckDb.write(
                folder.resolve("data.parquet"),
                "SELECT TIMESTAMP_NS '1970-01-01 00:00:01' AS a, 'x'::BLOB AS b, TIMESTAMP '2020-01-01' AS c",
                "");
        Settings settings = Settings.DEFAULTS
                .with("spark.sql.legacy.parquet.nanosAsLong", "true")
                .with("spark.sql.parquet.binaryAsString", "true")
                .with("spark.sql.parquet.inferTimestampNTZ.enabled", "false");
        ParquetFormat format = new ParquetFormat(Map.of(), settings);
        StructType schema = format.schema(Reading.listed(path));
        assertThat(schema.types()).containsExactly(SimpleType.LONG, StringType.STRING, SimpleType.TIMESTAMP);
        assertThat(new Reading(format, Reading.listed(path), schema).column(0)).containsExactly(1_000_000_000L);
    }

    @Test
    void rowGroupsArePrunedByBoundsAndByDictionaries() throws Exception {
        Reading sorted = read("SELECT (4000000000 + i)::UINTEGER AS c FROM range(8192) t(i)", "ROW_GROUP_SIZE 2048");
        assertThat(sorted.candidates(4_000_003_000L)).hasSize(2048).contains(4_000_003_000L);
        assertThat(sorted.candidates(5L)).isEmpty();

        Path path = DuckDb.write(
                folder.resolve("words.parquet"),
                "SELECT ['a', 'm' || i // 2048, 'é'][i % 3 + 1] AS c FROM range(8192) t(i)",
                "ROW_GROUP_SIZE 2048");
        assertThat(Reading.of(path).candidates(Bytes.of("m2"))).hasSize(2048).contains(Bytes.of("m2"));
        assertThat(Reading.of(path).candidates(Bytes.of("é"))).hasSize(8192);
    }

    @Test
    void statisticsCoverTheFile() throws Exception {
        Reading reading = read("SELECT nullif(i % 100, 0) AS c FROM range(8000) t(i)", "ROW_GROUP_SIZE 2048");
        assertThat(reading.format()
                        .statistics(reading.file(), reading.schema().fields().getFirst()))
                .isEqualTo(new ColumnStatistics(1L, 99L, 8000, 80, 99));
        assertThat(reading.format()
                        .statistics(reading.file(), new Field("absent", SimpleType.INT, true))
                        .allNull())
                .isTrue();
    }

    private Reading read(String query, String options) throws Exception {
        return Reading.of(DuckDb.write(folder.resolve("data.parquet"), query, options));
    }
}
