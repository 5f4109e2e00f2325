package dev.vonk.formats.text;

import static dev.vonk.formats.Folders.SETTINGS;
import static dev.vonk.formats.Folders.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.Folders;
import dev.vonk.formats.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    private static final StructType SCHEMA = Folders.schema(SimpleType.LONG, StringType.STRING);
    private static final Map<String, String> HEADER = Map.of("header", "true", "sep", ";");

    @TempDir
    Path root;

    @Test
    void whatIsWrittenReadsBack() {
        List<List<Object>> rows = LongStream.range(0, 5000)
                .mapToObj(i -> row(i, i % 7 == 0 ? null : Bytes.of("é;\"\\x".repeat(i == 50 ? 60_000 : 9))))
                .toList();
        Batch batch = Folders.batch(SCHEMA, rows);
        for (String format : List.of("csv", "json")) {
            Path folder = root.resolve(format);
            var write = Formats.write(format, folder.toString(), SCHEMA, List.of(), false, HEADER, SETTINGS);
            Folders.runTask(write, 0, List.of(batch)).commit();
            assertThat(read(format, folder, HEADER)).isEqualTo(Folders.rows(SCHEMA, batch));
        }
    }

    @Test
    void readsFilesAsPeopleSaveThem() throws IOException {
        Path csv = Files.writeString(root.resolve("a.csv"), "\uFEFF1,x\r\n \r\n2,\"\"\rno,y\n3");
        assertThat(read("csv", csv, Map.of())).hasToString("[[1, x], [2, null], [null, y], [3, null]]");
        assertThat(Formats.open("csv", List.of(csv.toString()), Map.of("header", "true"), null, SETTINGS)
                        .schema()
                        .names())
                .containsExactly("1", "x");
        Path json = Files.writeString(
                root.resolve("a.json"),
                "\uFEFF{\"a\":1}\r\n\n[{\"a\":2},{\"b\":\"x\"}]\n[]\n{\"a\":3,\n{\"a\":\"no\",\"b\":4}");
        assertThat(read("json", json, Map.of()))
                .hasToString("[[1, null], [2, null], [null, x], [null, null], [null, 4]]");
    }

    private static List<List<Object>> read(String format, Path path, Map<String, String> options) {
        return Folders.rows(Formats.open(format, List.of(path.toString()), options, SCHEMA, SETTINGS));
    }
}
