package dev.vonk.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.functions.avro.AvroOptions;
import dev.vonk.functions.avro.AvroSchemas;
import dev.vonk.functions.avro.AvroTypes;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.datetime.HybridCalendar.Rebase;
import dev.vonk.functions.document.Options;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads Avro container files. A split is a range of bytes, and has the blocks whose preceding marker starts in it.
///
/// @param avroSchema the user's schema to read with, or null for each file's own
/// @param calendar for files that do not say which they use
public record AvroFormat(AvroOptions options, @Nullable String avroSchema, HybridCalendar calendar, long splitBytes)
        implements FileFormat {
    private static final long SPLIT_BYTES = 8 << 20;
    /// A guess, for progress only.
    private static final int BYTES_PER_ROW = 32;

    public static AvroFormat of(Map<String, String> options, FileOptions given) {
        given.require("true", "ignoreExtension");
        return new AvroFormat(
                avroOptions(options, given),
                userSchema(given),
                calendar(given, "datetimeRebaseMode", "spark.sql.avro.datetimeRebaseModeInRead"),
                SPLIT_BYTES);
    }

    static AvroOptions avroOptions(Map<String, String> options, FileOptions given) {
        return AvroOptions.of(new Options(options), given.settings().get(Setting.CASE_SENSITIVE));
    }

    static @Nullable String userSchema(FileOptions given) {
        return given.get("avroSchema")
                .map(FileOptions.Choice::value)
                .or(() -> given.get("avroSchemaUrl").map(url -> {
                    try {
                        return new String(given.location(url.value()).readAll(), UTF_8).replaceFirst("^\\uFEFF", "");
                    } catch (IOException e) {
                        throw VonkException.execution(
                                "FAILED_READ_FILE.NO_HINT", "Cannot read the avroSchemaUrl: " + e + ".", e);
                    }
                }))
                .orElse(null);
    }

    static HybridCalendar calendar(FileOptions given, String... names) {
        return new HybridCalendar(
                given.get(names)
                        .map(mode -> Rebase.named(mode.value(), mode.name()))
                        .orElse(Rebase.CORRECTED),
                given.settings().get(Setting.TIME_ZONE).getId(),
                names[0]);
    }

    @Override
    public StructType schema(DataFile file) {
        return avroSchema != null ? columns(avroSchema) : inspect(file, container -> columns(container.schema()));
    }

    /// The first block is taken for a sample.
    @Override
    public long rows(DataFile file) {
        return inspect(file, container -> {
            long start = container.position();
            if (start == file.size()) {
                return 0L;
            }
            double count = (double) Math.max(0, container.readBlock());
            return Math.round(count * (file.size() - start) / (container.position() - start));
        });
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        List<Split> splits = new ArrayList<>();
        for (long start = 0; start < file.size(); start += splitBytes) {
            splits.add(new Range(this, file, schema, start, Math.min(file.size(), start + splitBytes)));
        }
        return splits;
    }

    /// A file that Spark wrote says which calendar it uses.
    HybridCalendar calendar(Container file) {
        String version = file.note(Container.SPARK_VERSION);
        Rebase mode = version == null
                ? calendar.mode()
                : version.compareTo("3.0.0") < 0 || file.note(Container.LEGACY_CALENDAR) != null
                        ? Rebase.LEGACY
                        : Rebase.CORRECTED;
        return new HybridCalendar(
                mode, Objects.requireNonNullElse(file.note(Container.TIME_ZONE), calendar.zone()), calendar.option());
    }

    private StructType columns(String schema) {
        DataType type = AvroTypes.of(AvroSchemas.parse(schema), options);
        if (!(type instanceof StructType columns)) {
            throw VonkException.analysis(
                    "AVRO_INCOMPATIBLE_SCHEMA", "Rows must be Avro records, and these are " + type.sql() + ".");
        }
        return columns;
    }

    private static <T> T inspect(DataFile file, Function<Container, T> question) {
        try (FileInput input = file.open()) {
            return question.apply(new Container(input));
        } catch (RuntimeException e) {
            throw Damage.report("FAILED_READ_FILE.NO_HINT", file.path(), e);
        }
    }

    record Range(AvroFormat format, DataFile file, StructType schema, long start, long end) implements Split {
        @Override
        public long estimatedRows() {
            return Math.ceilDiv(end - start, BYTES_PER_ROW);
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new AvroReader(this, pruner, batchSize);
        }
    }
}
