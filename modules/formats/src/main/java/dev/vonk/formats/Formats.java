package dev.vonk.formats;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.Destination;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.FileTable;
import dev.vonk.formats.file.FileWrite;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.file.WriteMode;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.parquet.write.ParquetEncoding;
import dev.vonk.formats.text.TextEncoding;
import dev.vonk.formats.text.TextFormat;
import dev.vonk.formats.text.TextSyntax;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableWrite;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Opens folders of files as tables, and starts writes to them.
public final class Formats {
    private static final Set<String> PARQUET = Set.of(
            "parquet",
            "org.apache.spark.sql.parquet",
            "org.apache.spark.sql.execution.datasources.parquet",
            "org.apache.spark.sql.execution.datasources.parquet.parquetfileformat");
    private static final Set<String> NOT_YET =
            Set.of("console", "delta", "hive", "iceberg", "jdbc", "kafka", "libsvm", "noop", "rate", "socket");

    private Formats() {}

    /// Whether Spark knows a format of this name. One that Vonk lacks is refused by name when it is used.
    public static boolean isKnown(String format) {
        String name = format.toLowerCase(Locale.ROOT);
        return PARQUET.contains(name)
                || TextSyntax.named(name) != null
                || BinaryFormat.named(name) != null
                || NOT_YET.contains(name);
    }

    /// Lists the files, folders and globs in `paths`, and takes the schema from the files if none is given.
    public static Table open(
            String format,
            List<String> paths,
            Map<String, String> options,
            @Nullable StructType schema,
            Settings settings) {
        requireSupported(format);
        FileOptions fileOptions = new FileOptions(options, settings);
        List<String> locations = paths.isEmpty()
                ? fileOptions.get("path").stream()
                        .map(FileOptions.Choice::value)
                        .toList()
                : paths;
        TextSyntax text = TextSyntax.named(format);
        if (text != null) {
            return FileTable.open(
                    format, TextFormat.of(text, options, settings, false), locations, schema, fileOptions);
        }
        BinaryFormat binary = BinaryFormat.named(format);
        if (binary != null) {
            return binary.open(locations, schema, options, fileOptions);
        }
        return FileTable.open("parquet", new ParquetFormat(options, settings), locations, schema, fileOptions);
    }

    /// Lists the files of a table of the catalog.
    public static Table open(String format, TableFolders table, Map<String, String> options, Settings settings) {
        requireSupported(format);
        TextSyntax text = TextSyntax.named(format);
        if (text != null) {
            return FileTable.open(
                    TextFormat.of(text, options, settings, !table.fills().isEmpty()),
                    table.withoutFills(),
                    new FileOptions(options, settings));
        }
        BinaryFormat binary = BinaryFormat.named(format);
        if (binary != null) {
            FileOptions given = new FileOptions(options, settings);
            return FileTable.open(binary.reading(options, given), table, given);
        }
        return FileTable.open(new ParquetFormat(options, settings), table, new FileOptions(options, settings));
    }

    /// Starts a write that adds to what is at `path`, or replaces it on commit if `overwrite` is set.
    public static TableWrite write(
            String format,
            String path,
            StructType schema,
            List<String> partitionBy,
            boolean overwrite,
            Map<String, String> options,
            Settings settings) {
        return write(
                format, new Destination(path, WriteMode.of(overwrite), partitionBy, false), schema, options, settings);
    }

    public static TableWrite write(
            String format, Destination destination, StructType schema, Map<String, String> options, Settings settings) {
        return new FileWrite(
                encoding(format, schema, destination.partitionBy(), options, settings),
                destination,
                schema,
                new FileOptions(options, settings));
    }

    private static FileEncoding encoding(
            String format,
            StructType schema,
            List<String> partitionBy,
            Map<String, String> options,
            Settings settings) {
        requireSupported(format);
        FileOptions fileOptions = new FileOptions(options, settings);
        List<Field> inFiles = schema.fields().stream()
                .filter(column -> partitionBy.stream().noneMatch(column.name()::equalsIgnoreCase))
                .toList();
        TextSyntax text = TextSyntax.named(format);
        if (text != null) {
            return TextEncoding.of(text, inFiles, options, settings);
        }
        BinaryFormat binary = BinaryFormat.named(format);
        if (binary != null) {
            return binary.writing(new StructType(inFiles), options, fileOptions);
        }
        return ParquetEncoding.of(fileOptions);
    }

    public static void requireSupported(String format) {
        if (!isKnown(format)) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "DATA_SOURCE_NOT_FOUND",
                    "There is no data source called '" + format + "'.");
        }
        if (NOT_YET.contains(format.toLowerCase(Locale.ROOT))) {
            throw VonkException.unsupported("the format " + format);
        }
    }

    /// Refuses columns with a DEFAULT where the format would have to fill it in record by record.
    ///
    /// @param added whether columns are being added to a table, so that its records fall short
    public static void requireDefaultsSupported(String format, boolean added) {
        TextSyntax text = TextSyntax.named(format);
        if (text != null && (text != TextSyntax.CSV || added)) {
            throw VonkException.unsupported(
                    (added ? "ADD COLUMN together with " : "") + "DEFAULT values in a " + text + " table");
        }
    }
}
