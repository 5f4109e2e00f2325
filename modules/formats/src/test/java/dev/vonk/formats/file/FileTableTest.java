package dev.vonk.formats.file;

import static dev.vonk.data.type.SimpleType.INT;
import static dev.vonk.data.type.SimpleType.LONG;
import static dev.vonk.data.type.StringType.STRING;
import static dev.vonk.formats.Folders.SETTINGS;
import static dev.vonk.formats.Folders.open;
import static dev.vonk.formats.Folders.read;
import static dev.vonk.formats.Folders.row;
import static dev.vonk.formats.Folders.rows;
import static dev.vonk.formats.Folders.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.formats.Folders;
import dev.vonk.formats.Formats;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTableTest {
    @TempDir
    Path root;

    private long next;

    /// Gives each folder a file of one row, numbered from 0.
    private void fill(String... folders) {
        for (String folder : folders) {
            Folders.append(root.resolve(folder), schema(LONG), List.of(row(next++)));
        }
    }

    @Test
    void readsFoldersFilesUrisAndGlobs() throws IOException {
        fill("x/a 1", "x/b", "y/c", "y/c/nested", "y/c/_hidden", "y/c/.hidden");
        Files.writeString(root.resolve("y/c/_notes"), "not Parquet");
        Files.createFile(root.resolve("y/c/empty.parquet"));
        assertThat(read("file://" + root + "/x/a 1")).containsExactly(row(0L));
        assertThat(read("file:" + root + "/y/c/")).containsExactly(row(2L));
        assertThat(read(root + "/x/*/part-?????-*")).containsExactly(row(0L), row(1L));
        assertThat(read(root + "/{y/c,x/[^a]}")).containsExactly(row(2L), row(1L));
        assertThat(rows(open(root + "/y", Map.of("RECURSIVEFILELOOKUP", "True"))))
                .containsExactly(row(3L), row(2L));
        assertThat(rows(Formats.open("PARQUET", List.of(root + "/x/b", root + "/x/b"), Map.of(), null, SETTINGS)))
                .containsExactly(row(1L), row(1L));
    }

    @Test
    void namesWhatIsMissingOrRefused() {
        fill("x/y");
        assertThatThrownBy(() -> read(root + "/z*")).hasMessageContainingAll("PATH_NOT_FOUND", root + "/z*");
        assertThatThrownBy(() -> read(root + "/x"))
                .hasMessageContainingAll("UNABLE_TO_INFER_SCHEMA", "recursiveFileLookup");
        assertThatThrownBy(() -> open(root + "/x/y", Map.of("pathGlobFilter", "*.csv")))
                .hasMessageContaining("UNABLE_TO_INFER_SCHEMA");
        assertThatThrownBy(() -> read("tape://shelf/x")).hasMessageContainingAll("UNSUPPORTED", "tape");
        assertThatThrownBy(() -> read("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> open(root, Map.of("modifiedafter", "2020"))).hasMessageContaining("modifiedAfter");
        assertThatThrownBy(() -> Formats.open("libsvm", List.of(), Map.of(), null, SETTINGS))
                .hasMessageContainingAll("UNSUPPORTED", "libsvm");
        assertThatThrownBy(() -> Formats.open("parket", List.of(), Map.of(), null, SETTINGS))
                .hasMessageContaining("DATA_SOURCE_NOT_FOUND");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            007                        | +1                         | INT           | 7
            1                          | 3000000000                 | BIGINT        | 1
            1                          | 1.5                        | DOUBLE        | 1.0
            3000000000                 | 1.5                        | STRING        | 3000000000
            1                          | 99999999999999999999       | DECIMAL(20,0) | 1
            1.5                        | 99999999999999999999       | STRING        | 1.5
            1e3                        | 1e3                        | DECIMAL(4,0)  | 1000
            1970-01-03                 | __HIVE_DEFAULT_PARTITION__ | DATE          | 2
            1970-01-02                 | 2020-01-02 10%3A00%3A00.5  | TIMESTAMP     | 82800000000
            2020-02-30                 | 2020-02-28                 | STRING        | 2020-02-30
            2020-1-1                   | 2020-1-1                   | STRING        | 2020-1-1
            01                         | true                       | STRING        | 01
            a%2Fb%zz$                  | x                          | STRING        | a/b%zz$
            __HIVE_DEFAULT_PARTITION__ | __HIVE_DEFAULT_PARTITION__ | VOID          | null
            """)
    void infersPartitionTypesAsSparkDoes(String first, String second, String type, String firstValue) {
        fill("p=" + first, "p=" + second);
        assertThat(open(root, Map.of()).schema().sql()).isEqualTo("STRUCT<a: BIGINT, p: " + type + ">");
        assertThat(read(root).stream().map(Object::toString)).contains("[0, " + firstValue + "]");
    }

    @Test
    void discoveryStartsAtTheBasePath() {
        fill("_p=1/q=2", "_p=3/q=4/more");
        assertThat(read(root)).containsExactly(row(0L, 1L, 2L), row(1L, 3L, 4L));
        assertThat(read(root + "/_p=1")).containsExactly(row(0L, 2L));
        assertThat(rows(open(root + "/_p=1/q=2", Map.of("basepath", root.toString()))))
                .containsExactly(row(0L, 1L, 2L));
        assertThatThrownBy(() -> open(root, Map.of("basePath", root + "/_p=1"))).hasMessageContaining("basePath");
        assertThatThrownBy(() -> read(root + "/_p*")).hasMessageContaining("CONFLICTING_DIRECTORY_STRUCTURES");
        fill("_p=5");
        assertThatThrownBy(() -> read(root)).hasMessageContaining("CONFLICTING_PARTITION_COLUMN_NAMES");
    }

    @Test
    void aGivenSchemaTypesThePartitionsAndBecomesNullable() {
        fill("p=007");
        StructType given = new StructType(List.of(new Field("P", STRING, false), new Field("a", LONG, false)));
        Table table = Formats.open("parquet", List.of(root.toString()), Map.of(), given, SETTINGS);
        assertThat(table.schema().sql()).isEqualTo("STRUCT<a: BIGINT, P: STRING>");
        assertThat(rows(table)).containsExactly(row(0L, Bytes.of("007")));
        fill("b=x/b");
        assertThatThrownBy(() -> Formats.open(
                        "parquet",
                        List.of(root + "/b=x"),
                        Map.of("basePath", root.toString()),
                        schema(LONG, INT),
                        SETTINGS))
                .hasMessageContainingAll("INVALID_PARTITION_VALUE", "'x'");
    }

    @Test
    void aFolderOverridesAColumnOfTheSameName() {
        Folders.append(root.resolve("a=1"), schema(STRING, LONG), List.of(row(Bytes.of("in the file"), 5L)));
        assertThat(read(root)).containsExactly(row(1L, 5L));
    }

    @Test
    void mergesSchemasWhenAsked() {
        fill("p=1");
        Folders.append(root.resolve("p=2"), schema(LONG, INT), List.of(row(1L, 9L)));
        assertThat(read(root)).containsExactly(row(0L, 1L), row(1L, 2L));
        assertThat(rows(open(root, Map.of("mergeSchema", "true")))).containsExactly(row(0L, null, 1L), row(1L, 9L, 2L));
        Folders.append(root.resolve("p=3"), schema(INT), List.of(row(1L)));
        assertThatThrownBy(() -> open(root, Map.of("mergeSchema", "true")))
                .hasMessageContainingAll("CANNOT_MERGE_SCHEMAS", "p=3");
    }

    @Test
    void aPrunedPartitionsFilesAreNeverOpened() throws IOException {
        fill("p=1", "p=2");
        Table table = open(root, Map.of());
        List<Split> all = table.splits(Pruner.NONE);
        Location.of(root.resolve("p=2")).delete();
        Pruner onlyOne = new Pruner() {
            @Override
            public Set<Integer> fields() {
                return Set.of(1);
            }

            @Override
            public boolean mayMatch(IntFunction<ColumnStatistics> statistics) {
                return true;
            }

            @Override
            public boolean mayMatch(int field, FlatVector values) {
                return Long.valueOf(1).equals(Values.get(INT, values, 0));
            }
        };
        assertThat(table.splits(onlyOne)).hasSize(1);
        assertThat(rows(table.schema(), all, onlyOne)).containsExactly(row(0L, 1L));
    }

    @Test
    void estimatesFromASampleOfManyFiles() {
        List<List<Object>> rows = LongStream.range(0, 20_000)
                .mapToObj(i -> row(i / 4 * 10, i % 5 * 10, i / 100))
                .toList();
        Folders.append(root, schema(LONG, LONG, INT), rows, "c");
        Table table = open(root, Map.of());
        assertThat(table.estimatedRows()).isBetween(19_000L, 21_000L);
        assertThat(table.statistics(0).max()).isNotNull();
        assertThat(table.statistics(0).distinct()).isBetween(4500L, 5500L);
        assertThat(table.statistics(1).distinct()).isEqualTo(5);
        assertThat(table.statistics(2))
                .extracting("min", "max", "nulls", "distinct")
                .containsExactly(0L, 199L, 0L, 200L);
    }

    @Test
    void overlappingPartsCountAsDrawsFromOneSet() {
        // 100,000 draws from 200,000 values give about 78,700 distinct ones, and ten times as many give 198,650.
        ColumnStatistics part = new ColumnStatistics(0L, 1L << 40, 100_000, 0, 78_700);
        assertThat(Estimates.merge(List.of(part, part), 5).distinct()).isBetween(195_000L, 202_000L);
        ColumnStatistics unique = new ColumnStatistics(0L, 1L << 40, 1000, 0, 1000);
        assertThat(Estimates.merge(List.of(unique, unique, unique), 1).distinct())
                .isEqualTo(3000);
    }
}
