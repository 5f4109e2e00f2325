package dev.vonk.formats.text;

import static dev.vonk.formats.Folders.SETTINGS;
import static dev.vonk.formats.Folders.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.Folders;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Table;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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

    @Test
    void anErrorGivesThePathAndTheLine() throws IOException {
        Path csv = Files.writeString(root.resolve("a b.csv"), "1,x\r\n\r\n".repeat(100_000) + "no,y\r\n");
        Settings small = SETTINGS.with("spark.sql.files.maxPartitionBytes", "100000");
        Table table = Formats.open("csv", List.of(csv.toString()), Map.of("mode", "FAILFAST"), SCHEMA, small);
        assertThat(table.splits(Pruner.NONE)).hasSize(8);
        assertThatThrownBy(() -> Folders.rows(table))
                .hasMessageContainingAll("a b.csv, line 200001", "`a` is no BIGINT");
        Path xml = Files.writeString(root.resolve("a.xml"), "<all>\n<r>\n<a>1</a></r>\n<r><a>x</a></r></all>");
        assertThatThrownBy(() -> read("xml", xml, Map.of("mode", "FAILFAST", "rowTag", "r")))
                .hasMessageContaining("a.xml, line 4");
        Path json = Files.writeString(root.resolve("a.json"), "{}\n{]");
        assertThatThrownBy(() -> schemaOf("json", json, Map.of("mode", "FAILFAST")))
                .hasMessageContainingAll("a.json, line 2", "byte 2");
    }

    @Test
    void encodingsAreTakenAsTheUserNamesThem() throws IOException {
        Path windows = Files.writeString(root.resolve("a.csv"), "1,€é", Charset.forName("windows-1252"));
        assertThat(read("csv", windows, Map.of("encoding", "cp1252"))).hasToString("[[1, €é]]");
        Path wide = Files.writeString(root.resolve("b.csv"), "1,é\n2,x", StandardCharsets.UTF_16);
        assertThatThrownBy(() -> read("csv", wide, Map.of())).hasMessageContainingAll("b.csv", "encoding");
        assertThat(read("csv", wide, Map.of("encoding", "UTF-16"))).hasToString("[[1, é], [2, x]]");
    }

    @Test
    void aCompressedFileThatIsCutShortIsRefused() throws IOException {
        Batch batch = Folders.batch(
                SCHEMA,
                LongStream.range(0, 3000)
                        .mapToObj(i -> row(i, Bytes.of("x" + i * i)))
                        .toList());
        for (String codec : List.of("gzip", "bzip2", "deflate", "snappy", "lz4", "zstd")) {
            TextEncoding encoding =
                    TextEncoding.of(TextSyntax.CSV, SCHEMA.fields(), Map.of("compression", codec), SETTINGS);
            Path file = root.resolve("a" + encoding.suffix());
            FileEncoding.Encoder encoder = encoding.open(file, SCHEMA);
            encoder.write(batch, new Scratch());
            encoder.flush();
            encoder.write(batch, new Scratch());
            encoder.finish();
            assertThat(read("csv", file, Map.of())).as(codec).hasSize(6000);
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) * 3 / 4));
            assertThatThrownBy(() -> read("csv", file, Map.of()), codec)
                    .hasMessageContainingAll(file.toString(), "damaged");
            assertThat(schemaOf("json", file, Map.of("ignoreCorruptFiles", "true")))
                    .doesNotContain("a");
        }
    }

    @Test
    void aBadXmlRecordSpoilsOnlyItself() throws IOException {
        Path file =
                Files.writeString(root.resolve("a.xml"), "<all><r><a>1</b></r><r><a>2</a></r><r><b>3</b></r><r><a>4");
        Path schema = Files.writeString(root.resolve("a.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
                <element name="a" type="int"/></sequence></complexType></element></schema>""");
        Map<String, String> options = Map.of("rowTag", "r", "rowValidationXSDPath", schema.toString());
        assertThat(Folders.rows(Formats.open("xml", List.of(file.toString()), options, null, SETTINGS)))
                .hasToString("[[<r><a>1</b></r>, null], [null, 2], [<r><b>3</b></r>, null], [<r><a>4, null]]");
    }

    @Test
    void inferenceSeesEveryPartAndEveryChange() throws IOException {
        String line = "{\"a\":1,\"b\":\"" + "x".repeat(1000) + "\"}\n";
        Path file = Files.writeString(root.resolve("a.json"), line.repeat(9000) + "{\"c\":1}");
        assertThat(schemaOf("json", file, Map.of())).containsExactly("a", "b", "c");
        assertThat(schemaOf("json", file, Map.of("samplingRatio", "0.0001"))).containsExactly("a", "b");
        Files.writeString(file, line.repeat(9000) + "{\"dd\":1}");
        assertThat(schemaOf("json", file, Map.of())).containsExactly("a", "b", "dd");
    }

    private static List<String> schemaOf(String format, Path path, Map<String, String> options) {
        return Formats.open(format, List.of(path.toString()), options, null, SETTINGS)
                .schema()
                .names();
    }

    private static List<List<Object>> read(String format, Path path, Map<String, String> options) {
        return Folders.rows(Formats.open(format, List.of(path.toString()), options, SCHEMA, SETTINGS));
    }
}
