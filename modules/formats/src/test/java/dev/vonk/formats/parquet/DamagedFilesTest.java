package dev.vonk.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFilesTest {
    private static final String QUERY = """
            SELECT i * i AS a, nullif(i % 7, 0)::VARCHAR AS b, md5(i::VARCHAR) AS c, (i / 3)::DECIMAL(30,2) AS d, i / 7 AS e,
                [{x: x, y: nullif(x, 1)::VARCHAR} FOR x IN range(i % 4)] AS f
            FROM range(60) t(i)""";

    @TempDir
    Path folder;

    @Test
    void whatIsNoWholeParquetFileIsNamedWithItsCause() throws Exception {
        byte[] whole = Files.readAllBytes(DuckDb.write(folder.resolve("whole.parquet"), QUERY, ""));
        Map<String, byte[]> causes = Map.of(
                "is empty", new byte[0],
                "not a Parquet file", Bytes.of("id,name\n1,Anna\n").array(),
                "cut short", Arrays.copyOf(whole, whole.length / 2),
                "footer's length", Arrays.copyOfRange(whole, whole.length - 100, whole.length));
        for (Map.Entry<String, byte[]> cause : causes.entrySet()) {
            Path path = Files.write(folder.resolve(cause.getValue().length + ".parquet"), cause.getValue());
            assertThatThrownBy(() -> Reading.of(path))
                    .hasMessageContainingAll(
                            "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER", path.toString(), cause.getKey());
        }
    }

    @Test
    void aFileThatChangesOrVanishesIsRefused() throws Exception {
        Path path = DuckDb.write(folder.resolve("data.parquet"), QUERY, "");
        Reading reading = Reading.of(path);
        try (SplitReader reader = reading.format()
                .splits(reading.file(), reading.schema(), Pruner.NONE)
                .getFirst()
                .open(Pruner.NONE, 10)) {
            Files.write(path, new byte[10]);
            assertThatThrownBy(() -> reader.column(0, Selection.all(reader.next()), new Scratch()))
                    .hasMessageContainingAll("FAILED_READ_FILE", path.toString(), "changed");
        }
        assertThatThrownBy(() -> reading.column(0)).hasMessageContainingAll("FAILED_READ_FILE", "changed");
        Files.delete(path);
        assertThatThrownBy(() -> reading.column(0))
                .hasMessageContainingAll("FAILED_READ_FILE.FILE_NOT_EXIST", path.toString());
    }

    @Test
    void aChecksumCatchesAChangedValue() throws IOException {
        Path path = new HandmadeFile(HandmadeFile.leaf("price", Type.INT64, FieldRepetitionType.REQUIRED))
                .page(1, Encoding.PLAIN, Bytes.of("abcdefgh").array())
                .write(folder.resolve("data.parquet"), 1);
        Files.writeString(
                path,
                Files.readString(path, StandardCharsets.ISO_8859_1).replace("cde", "cDe"),
                StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Reading.of(path).column(0))
                .hasMessageContainingAll("FAILED_READ_FILE", path.toString(), "row group 0", "`price`", "checksum");
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION snappy", "COMPRESSION uncompressed, PARQUET_VERSION V2", "COMPRESSION zstd"})
    void changedBytesGiveRowsOrAnErrorAndAllocateLittle(String options) throws Exception {
        byte[] whole = Files.readAllBytes(DuckDb.write(folder.resolve("whole.parquet"), QUERY, options));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(3);
        int refused = 0;
        for (int attempt = 0; attempt < 400; attempt++) {
            byte[] damaged = whole.clone();
            int at = random.nextInt(whole.length - 4);
            Arrays.fill(damaged, at, at + 1 + random.nextInt(4), (byte) (random.nextBoolean() ? -1 : random.nextInt()));
            Path path = Files.write(folder.resolve(attempt + ".parquet"), damaged);
            long allocated = threads.getCurrentThreadAllocatedBytes();
            try {
                Reading reading = Reading.of(path);
                for (int field = 0; field < reading.schema().fields().size(); field++) {
                    // The second read fills the cache, and the third uses it.
                    List<Object> first = reading.column(field);
                    assertThat(first)
                            .hasSize(60)
                            .isEqualTo(reading.column(field))
                            .isEqualTo(reading.column(field));
                }
            } catch (VonkException e) {
                assertThat(e).hasMessageContaining(path.toString());
                refused++;
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - allocated).isLessThan(64 << 20);
        }
        assertThat(refused).isGreaterThan(60);
    }
}
