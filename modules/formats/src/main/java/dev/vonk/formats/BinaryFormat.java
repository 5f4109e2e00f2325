package dev.vonk.formats;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.avro.AvroEncoding;
import dev.vonk.formats.avro.AvroFormat;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.FileTable;
import dev.vonk.formats.orc.OrcEncoding;
import dev.vonk.formats.orc.OrcFormat;
import dev.vonk.formats.whole.BinaryFileFormat;
import dev.vonk.formats.whole.ImageFormat;
import dev.vonk.formats.whole.WholeFileFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The formats of files that are neither Parquet nor text. The libraries of each load only when it is used.
enum BinaryFormat {
    AVRO,
    BINARY_FILE,
    IMAGE,
    ORC;

    static @Nullable BinaryFormat named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "avro", "com.databricks.spark.avro", "org.apache.spark.sql.avro.avrofileformat" -> AVRO;
            case "binaryfile" -> BINARY_FILE;
            case "image" -> IMAGE;
            case "orc", "org.apache.spark.sql.hive.orc", "org.apache.spark.sql.execution.datasources.orc" -> ORC;
            default -> null;
        };
    }

    FileTable open(List<String> paths, @Nullable StructType declared, Map<String, String> options, FileOptions given) {
        FileFormat format = reading(options, given);
        // Fixed columns are known even where there are no files.
        StructType schema = declared == null && format instanceof WholeFileFormat whole ? whole.columns() : declared;
        return FileTable.open(name().toLowerCase(Locale.ROOT), format, paths, schema, given);
    }

    FileFormat reading(Map<String, String> options, FileOptions given) {
        return switch (this) {
            case AVRO -> AvroFormat.of(options, given);
            case ORC -> OrcFormat.of(given);
            case BINARY_FILE -> BinaryFileFormat.of(given);
            case IMAGE -> new ImageFormat(given.flag(false, "dropInvalid"));
        };
    }

    FileEncoding writing(StructType inFiles, Map<String, String> options, FileOptions given) {
        return switch (this) {
            case AVRO -> AvroEncoding.of(inFiles, options, given);
            case ORC -> OrcEncoding.of(inFiles, options, given);
            case BINARY_FILE, IMAGE ->
                throw new VonkException(
                        VonkException.Kind.UNSUPPORTED,
                        "UNSUPPORTED_FEATURE.WRITE_FOR_BINARY_SOURCE",
                        "The formats binaryFile and image can only be read.");
        };
    }
}
