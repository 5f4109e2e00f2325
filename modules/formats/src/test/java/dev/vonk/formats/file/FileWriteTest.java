package dev.vonk.formats.file;

import static dev.vonk.data.type.SimpleType.DATE;
import static dev.vonk.data.type.SimpleType.INT;
import static dev.vonk.data.type.SimpleType.LONG;
import static dev.vonk.data.type.SimpleType.TIMESTAMP;
import static dev.vonk.data.type.StringType.STRING;
import static dev.vonk.formats.Folders.append;
import static dev.vonk.formats.Folders.batch;
import static dev.vonk.formats.Folders.files;
import static dev.vonk.formats.Folders.open;
import static dev.vonk.formats.Folders.read;
import static dev.vonk.formats.Folders.row;
import static dev.vonk.formats.Folders.runTask;
import static dev.vonk.formats.Folders.schema;
import static dev.vonk.formats.Folders.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileWriteTest {
    private static final StructType PAIRS = schema(LONG, INT);
    private static final List<List<Object>> OLD = List.of(row(1L, 1L), row(2L, 2L));
    private static final List<List<Object>> NEW = List.of(row(3L, 2L), row(4L, 3L));

    private Path table;

    @BeforeEach
    void chooseFolder(@TempDir Path root) {
        table = root.resolve("table");
    }

    private TableWrite staged(boolean overwrite, Map<String, String> options, String... partitionBy) {
        return runTask(start(table, PAIRS, overwrite, options, partitionBy), 7, List.of(batch(PAIRS, NEW)));
    }

    @Test
    void anOverwriteShowsOnlyAtTheCommit() {
        append(table, PAIRS, OLD);
        TableWrite write = runTask(staged(true, Map.of("Compression", "ZSTD")), 8, List.of());
        assertThat(read(table)).isEqualTo(OLD);
        write.commit();
        assertThat(read(table)).isEqualTo(NEW);
        assertThat(files(table)).containsExactly("_SUCCESS", "part-00007-ID-c000.zstd.parquet");
    }

    @Test
    void appendsAreReadInTheOrderOfTheirWrites() {
        for (int i = 0; i < 6; i++) {
            append(table, PAIRS, OLD);
            append(table, PAIRS, NEW);
        }
        assertThat(read(table))
                .isEqualTo(Collections.nCopies(6, List.of(OLD, NEW)).stream()
                        .flatMap(List::stream)
                        .flatMap(List::stream)
                        .toList());
    }

    @Test
    void anAbortLeavesThingsAsTheyWere() {
        TableWrite first = staged(false, Map.of());
        assertThat(Locations.exists(Location.of(table))).isFalse();
        first.abort();
        assertThat(table).doesNotExist();
        append(table, PAIRS, OLD);
        staged(true, Map.of()).abort();
        assertThat(files(table)).containsExactly("_SUCCESS", "part-00000-ID-c000.snappy.parquet");
    }

    @Test
    void aCommitThatFailsHalfwayIsUndone() throws IOException {
        append(table, PAIRS, OLD, "b");
        Files.createFile(table.resolve("b=3"));
        TableWrite write = staged(false, Map.of(), "b");
        assertThatThrownBy(write::commit).hasMessageContainingAll("TASK_WRITE_FAILED", table.toString());
        assertThat(read(table)).isEqualTo(OLD);
    }

    /// To this process, a staging under another name is one whose owner is gone.
    private Path orphan() throws IOException {
        FileTarget target = (FileTarget) staged(true, Map.of(), "b").target();
        Path orphan = Files.move(target.folder().localPath().getParent(), table.resolve(Staging.PREFIX + "killed"));
        Files.delete(orphan.resolve("lock"));
        return orphan;
    }

    @Test
    void theNextWriteClearsAwayAKilledOne() throws IOException {
        append(table, PAIRS, OLD, "b");
        Path orphan = orphan();
        assertThat(read(table + "/*")).hasSize(2);
        append(table, PAIRS, List.of(), "b");
        assertThat(orphan).doesNotExist();
        assertThat(read(table)).isEqualTo(OLD);
    }

    @Test
    void theNextReadFinishesAKilledCommit() throws IOException {
        append(table, PAIRS, OLD, "b");
        Path orphan = Files.move(orphan(), table.resolve(Staging.COMMIT));
        Files.createFile(orphan.resolve("remove_all"));
        Files.move(
                table.resolve("b=1"),
                Files.createDirectory(orphan.resolve("old")).resolve("b=1"));
        assertThat(read(table)).isEqualTo(NEW);
        assertThat(orphan).doesNotExist();
    }

    @Test
    void aDynamicOverwriteKeepsOtherPartitions() {
        append(table, PAIRS, OLD, "b");
        staged(true, Map.of("partitionOverwriteMode", "dynamic"), "b").commit();
        assertThat(read(table)).containsExactly(row(1L, 1L), row(3L, 2L), row(4L, 3L));
        staged(false, Map.of(), "b").commit();
        assertThat(read(table)).hasSize(5);
        staged(true, Map.of(), "b").commit();
        assertThat(read(table)).isEqualTo(NEW);
    }

    @Test
    void aSingleFileCanBeOverwrittenButNotAppendedTo() throws IOException {
        Files.writeString(table, "old");
        assertThatThrownBy(() -> staged(false, Map.of())).hasMessageContaining("single file");
        staged(true, Map.of()).abort();
        assertThat(table).hasContent("old");
        staged(true, Map.of()).commit();
        assertThat(read(table)).isEqualTo(NEW);
        assertThat(table.getParent().toFile().list()).containsExactly("table");
    }

    @Test
    void noRowsLeaveAFileWithTheSchema() {
        append(table, PAIRS, List.of());
        assertThat(open(table, Map.of()).schema()).isEqualTo(PAIRS);
        assertThat(read(table)).isEmpty();
    }

    @Test
    void namesFoldersAndFilesAsSparkDoes() {
        StructType schema = schema(STRING, LONG, TIMESTAMP, DATE);
        List<List<Object>> rows = List.of(
                row(Bytes.of("a b/..:+{}%"), 1L, 120_000L, 1L),
                row(Bytes.of(""), 2L, null, 1L),
                row(null, 3L, null, 1L),
                row(null, 4L, null, 1L));
        runTask(
                        start(table, schema, false, Map.of("maxRecordsPerFile", "2"), "D", "a", "c"),
                        0,
                        List.of(batch(schema, rows)))
                .commit();
        String nulls = "d=1970-01-02/a=__HIVE_DEFAULT_PARTITION__/c=__HIVE_DEFAULT_PARTITION__/";
        assertThat(files(table))
                .containsExactly(
                        "_SUCCESS",
                        nulls + "part-00000-ID.c000.snappy.parquet",
                        nulls + "part-00000-ID.c001.snappy.parquet",
                        "d=1970-01-02/a=a b%2F..%3A+%7B}%25/c=1970-01-01 01%3A00%3A00.12/part-00000-ID.c000.snappy.parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", PartitionText.NULL})
    void aFileInTheFolderOfNullIsReportedAsNull(String first) {
        StructType schema = schema(LONG, STRING);
        TableWrite write = start(table, schema, false, Map.of(), "b");
        try (TaskWriter writer = ((FileTarget) write.target()).open(0, new MemoryPool(1L << 30))) {
            writer.write(batch(schema, List.of(row(1L, Bytes.of(first)), row(2L, null))), new Scratch());
            writer.finish();
            assertThat(writer.files()).hasSize(1);
            assertThat(writer.files().getFirst().partitionValues()).containsOnlyNulls();
        }
        write.abort();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 40, 700})
    void manyPartitionsStayWithinTheBudgetAndInOrder(int partitions) {
        List<List<Object>> rows = LongStream.range(0, partitions > 100 ? 3000 : 60_000)
                .mapToObj(i -> row(i, i % partitions))
                .toList();
        TableWrite write = start(table, PAIRS, false, Map.of(), "b");
        long budget = 400_000;
        MemoryPool memory = new MemoryPool(budget);
        try (TaskWriter writer = new TaskWriter((FileTarget) write.target(), 0, memory.child(), budget)) {
            for (int from = 0; from < rows.size(); from += 1000) {
                writer.write(batch(PAIRS, rows.subList(from, from + 1000)), new Scratch());
            }
            writer.finish();
        }
        write.commit();
        assertThat(memory.peak()).isBetween(1L, budget);
        assertThat(memory.used()).isZero();
        Comparator<List<Object>> byPartition = Comparator.comparing(row -> (Long) row.get(1));
        assertThat(read(table).stream().sorted(byPartition).toList())
                .isEqualTo(rows.stream().sorted(byPartition).toList());
    }

    @Test
    void refusesWhatCannotBeWrittenBeforeTouchingTheDisk() {
        StructType twins = new StructType(List.of(new Field("x", INT, true), new Field("X", INT, true)));
        assertThatThrownBy(() -> append(table, schema(twins), List.of())).hasMessageContaining("COLUMN_ALREADY_EXISTS");
        assertThatThrownBy(() -> append(table, schema(schema()), List.of())).hasMessageContaining("EMPTY_SCHEMA");
        assertThatThrownBy(() -> append(table, PAIRS, OLD, "a", "b")).hasMessageContaining("ALL_PARTITION_COLUMNS");
        assertThatThrownBy(() -> append(table, PAIRS, OLD, "z")).hasMessageContaining("`z`");
        assertThatThrownBy(() -> append(table, schema(INT, new ArrayType(INT, true)), List.of(), "b"))
                .hasMessageContaining("INVALID_PARTITION_COLUMN_DATA_TYPE");
        assertThatThrownBy(() -> staged(true, Map.of("compression", "zip")))
                .hasMessageContaining("CODEC_NOT_AVAILABLE");
        assertThatThrownBy(() -> staged(true, Map.of("parquet.encryption.footer.key", "k")))
                .hasMessageContaining("encryption");
        assertThat(table).doesNotExist();
    }
}
