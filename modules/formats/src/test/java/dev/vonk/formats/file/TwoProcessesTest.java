package dev.vonk.formats.file;

import static dev.vonk.data.type.SimpleType.INT;
import static dev.vonk.data.type.SimpleType.LONG;
import static dev.vonk.formats.Folders.batch;
import static dev.vonk.formats.Folders.read;
import static dev.vonk.formats.Folders.row;
import static dev.vonk.formats.Folders.runTask;
import static dev.vonk.formats.Folders.schema;
import static dev.vonk.formats.Folders.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.Formats;
import dev.vonk.plan.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoProcessesTest {
    private static final StructType PAIRS = schema(LONG, INT);
    private static final int PARTITIONS = 6;

    /// Two processes overwrite one folder, in which each round's partitions have other names, until they are
    /// killed.
    @Test
    void aReaderSeesOneWholeWriteBeforeAndAfterAKill(@TempDir Path table) throws Exception {
        overwrite(table, 0);
        List<Process> writers = List.of(writer(table), writer(table));
        try {
            for (Set<String> seen = new HashSet<>(); seen.size() < 40; ) {
                List<String> files = list(table).inputFiles();
                List<String> writes = files.stream()
                        .map(file -> file.replaceAll(".*/", ""))
                        .distinct()
                        .toList();
                assertThat(files).hasSize(PARTITIONS);
                assertThat(writes).hasSize(1);
                assertThat(writers).allMatch(Process::isAlive);
                seen.addAll(writes);
            }
        } finally {
            for (Process writer : writers) {
                writer.destroyForcibly().waitFor();
            }
        }
        assertThat(read(table))
                .hasSize(PARTITIONS)
                .map(List::getFirst)
                .containsOnly(read(table).getFirst().getFirst());
    }

    private static Table list(Path table) {
        return Formats.open("parquet", List.of(table.toString()), Map.of(), PAIRS, Settings.DEFAULTS);
    }

    private static Process writer(Path table) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        table.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static void overwrite(Path table, long round) {
        List<List<Object>> rows = LongStream.range(0, PARTITIONS)
                .mapToObj(i -> row(round, round % 5 + i))
                .toList();
        runTask(start(table, PAIRS, true, Map.of(), "b"), 0, List.of(batch(PAIRS, rows)))
                .commit();
    }

    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            for (long round = ProcessHandle.current().pid() << 20; ; round++) {
                overwrite(Path.of(arguments[0]), round);
            }
        }
    }
}
