package dev.vonk.formats.text;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.functions.csv.CsvWriter;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonWriter;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Mode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/// Writes CSV or JSON-lines files.
public record TextEncoding(TextSyntax syntax, Map<String, String> options, Mode mode) implements FileEncoding {
    private static final int BUFFERED_BYTES = 256 << 10;

    /// @param columns those that go into the files
    public static TextEncoding of(
            TextSyntax syntax, List<Field> columns, Map<String, String> options, Settings settings) {
        FileOptions given = new FileOptions(options, settings);
        syntax.checkOptions(given);
        syntax.checkTypes(columns);
        given.get("compression", "codec")
                .filter(codec -> !codec.value().matches("(?i)none|uncompressed"))
                .ifPresent(FileOptions.Choice::refuse);
        Options all = new Options(options);
        if (syntax == TextSyntax.JSON) {
            given.require("false", "pretty");
            if (all.get("ignoreNullFields") == null) {
                given.require("true", "spark.sql.jsonGenerator.ignoreNullFields");
            }
        }
        TextEncoding encoding = new TextEncoding(syntax, Map.copyOf(options), Mode.of(settings));
        // A bad option is refused before anything is staged.
        var _ = encoding.writer(new StructType(columns));
        return encoding;
    }

    @Override
    public String suffix() {
        return "." + syntax.lowerName();
    }

    @Override
    public Encoder open(Path file, StructType schema) {
        LineEncoder encoder = new LineEncoder(file, writer(schema));
        if (syntax == TextSyntax.CSV && new Options(options).flag("header", false)) {
            StructType names = new StructType(schema.names().stream()
                    .map(name -> new Field(name, StringType.STRING, false))
                    .toList());
            Sink header = new Sink(names, 1, new Scratch());
            header.beginStruct(0);
            for (int i = 0; i < names.fields().size(); i++) {
                header.member(i)
                        .setBytes(0, Formats.textOf(names.fields().get(i).name()));
            }
            encoder.addLine(writer(names), header.build(), 0);
        }
        return encoder;
    }

    private RecordWriter writer(StructType schema) {
        return switch (syntax) {
            case CSV -> new CsvWriter(schema, new Options(options), mode);
            case JSON -> new JsonWriter(schema, new Options(options), mode);
        };
    }

    private static final class LineEncoder implements Encoder {
        private final Path file;
        private final RecordWriter records;
        private TextWriter text = new TextWriter(0, new Scratch());

        LineEncoder(Path file, RecordWriter records) {
            this.file = file;
            this.records = records;
        }

        @Override
        public void write(Batch batch, Scratch scratch) throws IOException {
            StructVector rows = new StructVector(batch.columns(), null, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                addLine(records, rows, row);
                if (text.position() >= BUFFERED_BYTES) {
                    drain();
                }
            }
        }

        @Override
        public long bytes() {
            return text.data().length;
        }

        @Override
        public void flush() throws IOException {
            drain();
            text = new TextWriter(0, new Scratch());
        }

        @Override
        public void finish() throws IOException {
            flush();
        }

        /// As in Spark, a CSV row that is a single null leaves no line.
        void addLine(RecordWriter writer, Vector rows, int row) {
            int start = text.position();
            writer.write(rows, row, text);
            if (text.position() > start) {
                text.append('\n');
            }
        }

        private void drain() throws IOException {
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                out.write(text.data(), 0, text.position());
            }
            text.rewind(0);
        }
    }
}
