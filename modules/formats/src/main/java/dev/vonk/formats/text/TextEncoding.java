package dev.vonk.formats.text;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.functions.csv.CsvWriter;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonWriter;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.xml.XmlWriter;
import dev.vonk.plan.expression.Mode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Writes CSV, JSON, XML or text files.
public record TextEncoding(TextSyntax syntax, Map<String, String> options, Mode mode) implements FileEncoding {
    /// @param columns those that go into the files
    public static TextEncoding of(
            TextSyntax syntax, List<Field> columns, Map<String, String> options, Settings settings) {
        syntax.checkTypes(columns, true);
        TextEncoding encoding = new TextEncoding(syntax, Map.copyOf(options), Mode.of(settings));
        // A bad option is refused before anything is staged.
        var _ = encoding.open(Path.of(encoding.suffix()), new StructType(columns));
        return encoding;
    }

    @Override
    public String suffix() {
        Options given = new Options(options);
        String extension = switch (syntax) {
            case CSV -> given.get("extension", "csv");
            case JSON -> "json";
            case XML -> "xml";
            case TEXT -> "txt";
        };
        if (!extension.matches("\\p{L}{3,4}")) {
            throw given.invalid("extension", "three or four letters");
        }
        return "." + extension + compression(given).suffix();
    }

    @Override
    public Encoder open(Path file, StructType schema) {
        Options given = new Options(options);
        TextOutput out = new TextOutput(
                file,
                syntax == TextSyntax.TEXT ? StandardCharsets.UTF_8 : TextSyntax.charset(given),
                compression(given));
        String lineEnd = Objects.requireNonNullElse(given.lineSeparator(), "\n");
        return switch (syntax) {
            case CSV -> csv(out, schema, given, lineEnd);
            case JSON -> new RecordEncoder(out, new JsonWriter(schema, given, mode), "", lineEnd, "", true);
            case XML -> xml(out, schema, given);
            case TEXT -> new RecordEncoder(out, TextEncoding::writeLine, "", lineEnd, "", true);
        };
    }

    private static Compression compression(Options given) {
        return Compression.named(given.get("compression", given.get("codec", "none")));
    }

    /// As in Spark, a row that is a single null leaves no line.
    private Encoder csv(TextOutput out, StructType schema, Options given, String lineEnd) {
        if (given.flag("header", false)) {
            StructType names = new StructType(schema.names().stream()
                    .map(name -> new Field(name, StringType.STRING, false))
                    .toList());
            Sink header = new Sink(names, 1, new Scratch());
            header.beginStruct(0);
            for (int i = 0; i < names.fields().size(); i++) {
                header.member(i)
                        .setBytes(0, Formats.textOf(names.fields().get(i).name()));
            }
            new CsvWriter(names, given, mode).write(header.build(), 0, out.text());
            out.text().append(lineEnd);
        }
        return new RecordEncoder(out, new CsvWriter(schema, given, mode), "", lineEnd, "", false);
    }

    private Encoder xml(TextOutput out, StructType schema, Options given) {
        var _ = TextSyntax.rowTag(given);
        String root = given.get("rootTag", "ROWS");
        String declaration = given.get(
                "declaration", "version=\"1.0\" encoding=\"" + TextSyntax.charset(given) + "\" standalone=\"yes\"");
        if (!root.matches("[^\\s<>]+(\\s+[^\\s=<>]+=(\"[^\"<]*\"|'[^'<]*'))*\\s*")) {
            throw given.invalid("rootTag", "a name and perhaps attributes, without angle brackets");
        } else if (declaration.contains("<") || declaration.contains(">")) {
            throw given.invalid("declaration", "what stands between <?xml and ?>");
        }
        String head = (declaration.isEmpty() ? "" : "<?xml " + declaration + "?>\n") + "<"
                + root.strip().replaceAll("='([^'\"]*)'", "=\"$1\"") + ">";
        boolean variant = given.singleVariant() != null && schema.types().equals(List.of(SimpleType.VARIANT));
        XmlWriter writer = new XmlWriter(variant ? SimpleType.VARIANT : schema, 1, given, mode);
        RecordWriter records = variant ? (rows, row, text) -> writer.write(onlyColumn(rows), row, text) : writer;
        return new RecordEncoder(out, records, head, "", "\n</" + root.split("\\s", 2)[0] + ">", true);
    }

    private static void writeLine(Vector rows, int row, TextWriter out) {
        Vector lines = onlyColumn(rows);
        if (!lines.isNull(row)) {
            out.append(lines, row);
        }
    }

    private static Vector onlyColumn(Vector rows) {
        return ((StructVector) rows).fields().getFirst();
    }

    private static final class RecordEncoder implements Encoder {
        private static final int BUFFERED_BYTES = 256 << 10;

        private final TextOutput out;
        private final RecordWriter records;
        private final String head;
        private final Text lineEnd;
        private final String tail;
        private final boolean keepsEmptyLines;
        private boolean started;

        /// `head` and `tail` stand around the records, if there are any.
        RecordEncoder(
                TextOutput out,
                RecordWriter records,
                String head,
                String lineEnd,
                String tail,
                boolean keepsEmptyLines) {
            this.out = out;
            this.records = records;
            this.head = head;
            this.lineEnd = Formats.textOf(lineEnd);
            this.tail = tail;
            this.keepsEmptyLines = keepsEmptyLines;
        }

        @Override
        public void write(Batch batch, Scratch scratch) throws IOException {
            StructVector rows = new StructVector(new ArrayList<>(batch.columns()), null, batch.size());
            TextWriter text = out.text();
            if (!started && batch.size() > 0) {
                started = true;
                text.append(head);
            }
            for (int row = 0; row < batch.size(); row++) {
                int start = text.position();
                records.write(rows, row, text);
                if (keepsEmptyLines || text.position() > start) {
                    var _ = lineEnd.length() == 1 ? text.append((char) lineEnd.at(0)) : text.append(lineEnd);
                }
                if (text.position() >= BUFFERED_BYTES) {
                    out.drain();
                }
            }
        }

        @Override
        public long bytes() {
            return out.bytes();
        }

        @Override
        public void flush() throws IOException {
            out.release();
        }

        @Override
        public void finish() throws IOException {
            out.text().append(started ? tail : "");
            out.finish();
        }
    }
}
