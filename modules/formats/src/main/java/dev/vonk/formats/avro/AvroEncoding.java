package dev.vonk.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.vonk.data.SparkSettings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.StructVector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.functions.avro.AvroOptions;
import dev.vonk.functions.avro.AvroSchemas;
import dev.vonk.functions.avro.Encoders;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.TextWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/// Writes Avro container files.
///
/// @param schema Avro's, as JSON
public record AvroEncoding(String schema, AvroOptions options, HybridCalendar calendar, AvroCodec codec, int level)
        implements FileEncoding {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int WRITE_BYTES = 1 << 20;

    /// Refuses columns that the schema cannot hold.
    public static AvroEncoding of(StructType columns, Map<String, String> options, FileOptions given) {
        String schema = AvroFormat.userSchema(given);
        if (schema == null) {
            Options named = new Options(options);
            schema = AvroSchemas.of(
                            columns, false, named.get("recordName", "topLevelRecord"), named.get("recordNamespace", ""))
                    .toString();
        }
        String codec = given.get("compression", "spark.sql.avro.compression.codec")
                .map(name -> name.oneOf("uncompressed", "snappy", "deflate", "bzip2", "xz", "zstandard"))
                .orElse("snappy");
        long level = given.get("spark.sql.avro." + codec + ".level")
                .map(FileOptions.Choice::number)
                .orElse(-1L);
        AvroEncoding encoding = new AvroEncoding(
                AvroSchemas.parse(schema).toString(),
                AvroFormat.avroOptions(options, given),
                AvroFormat.calendar(given, "spark.sql.avro.datetimeRebaseModeInWrite"),
                codec.equals("uncompressed") ? AvroCodec.NULL : AvroCodec.named(codec),
                Math.clamp(level, -1, 9));
        var _ = encoding.records(columns);
        return encoding;
    }

    @Override
    public String suffix() {
        return codec == AvroCodec.NULL ? ".avro" : "." + codec.label() + ".avro";
    }

    @Override
    public Encoder open(Path file, StructType columns) {
        return new Blocks(this, file, records(columns));
    }

    private Encoders.Encoder records(StructType columns) {
        return new Encoders(options, calendar).value(columns, AvroSchemas.parse(schema));
    }

    private Map<String, String> notes() {
        Map<String, String> notes = new TreeMap<>(Map.of(
                Container.SCHEMA,
                schema,
                Container.CODEC,
                codec.label(),
                Container.SPARK_VERSION,
                SparkSettings.VERSION));
        if (calendar.mode() == HybridCalendar.Rebase.LEGACY) {
            notes.put(Container.LEGACY_CALENDAR, "");
            notes.put(Container.TIME_ZONE, calendar.zone());
        }
        return notes;
    }

    private static final class Blocks implements Encoder {
        private final AvroEncoding encoding;
        private final Path file;
        private final Encoders.Encoder encoder;
        private final byte[] marker = new byte[Container.MARKER_BYTES];
        private TextWriter records = buffer();
        private TextWriter finished = buffer();
        private ByteSink compressed = new ByteSink();
        private int count;

        Blocks(AvroEncoding encoding, Path file, Encoders.Encoder encoder) {
            this.encoding = encoding;
            this.file = file;
            this.encoder = encoder;
            ThreadLocalRandom.current().nextBytes(marker);
            Map<String, String> notes = encoding.notes();
            Encoders.writeLong(notes.size(), finished.append(Container.MAGIC));
            notes.forEach((key, value) -> {
                writeText(key);
                writeText(value);
            });
            Encoders.writeLong(0, finished);
            finished.append(marker);
        }

        @Override
        public void write(Batch batch, Scratch scratch) throws IOException {
            Encoders.Rows rows = encoder.of(new StructVector(batch.columns(), null, batch.size()), scratch);
            for (int row = 0; row < batch.size(); row++) {
                rows.write(row, records);
                if (++count == BLOCK_BYTES || records.position() >= BLOCK_BYTES) {
                    endBlock();
                }
                if (finished.position() >= WRITE_BYTES) {
                    writeOut();
                }
            }
        }

        @Override
        public long bytes() {
            return (long) records.data().length + finished.data().length + compressed.array().length;
        }

        @Override
        public void flush() throws IOException {
            finish();
            records = buffer();
            finished = buffer();
            compressed = new ByteSink();
        }

        @Override
        public void finish() throws IOException {
            if (count > 0) {
                endBlock();
            }
            writeOut();
        }

        private void endBlock() throws IOException {
            compressed.resize(0);
            encoding.codec.compress(records.data(), records.position(), encoding.level, compressed);
            Encoders.writeLong(count, finished);
            Encoders.writeBytes(compressed.array(), 0, compressed.size(), finished);
            finished.append(marker);
            records.rewind(0);
            count = 0;
        }

        private void writeOut() throws IOException {
            try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
                out.write(finished.data(), 0, finished.position());
            }
            finished.rewind(0);
        }

        private void writeText(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            Encoders.writeBytes(bytes, 0, bytes.length, finished);
        }

        private static TextWriter buffer() {
            return new TextWriter(0, new Scratch());
        }
    }
}
