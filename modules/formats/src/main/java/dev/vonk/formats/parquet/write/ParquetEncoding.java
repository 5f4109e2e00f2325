package dev.vonk.formats.parquet.write;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.Codec;
import java.nio.file.Path;
import java.util.Locale;

/// The choices that one write makes about its Parquet files. A row group or a page ends at whichever of its two limits
/// comes first.
public record ParquetEncoding(
        Codec codec,
        Dialect dialect,
        ColumnOptions columns,
        VOrder vOrder,
        int rowGroupRows,
        int rowGroupBytes,
        int pageRows,
        int pageBytes)
        implements FileEncoding {
    /// How much [VOrderWriter] may choose.
    public enum VOrder {
        OFF,
        ENCODINGS,
        ENCODINGS_AND_ORDER
    }

    /// V-Order chooses sizes up to these.
    private static final int MOST_ROW_GROUP_ROWS = 1 << 19;
    private static final int MOST_PAGE_ROWS = 1 << 15;
    /// A row group is what one thread reads, so a million rows are enough for eight.
    private static final int ROW_GROUP_ROWS = 1 << 17;

    private static final int ROW_GROUP_BYTES = 32 << 20;
    private static final int PAGE_ROWS = 1 << 14;
    private static final int PAGE_BYTES = 1 << 20;
    private static final int LARGEST_LIMIT = 1 << 28;

    public static ParquetEncoding of(FileOptions options) {
        // Writing in the clear what was meant to be encrypted would be a leak.
        options.get(
                        "parquet.encryption.footer.key",
                        "parquet.encryption.column.keys",
                        "parquet.encryption.uniform.key",
                        "parquet.crypto.factory.class")
                .ifPresent(_ -> {
                    throw VonkException.unsupported("Parquet encryption");
                });
        VOrder vOrder = VOrder.OFF;
        if (options.settings().get(Setting.ENHANCEMENTS)
                && options.flag(false, "parquet.vorder.enabled", Setting.PARQUET_V_ORDER.key())) {
            vOrder = options.flag(true, "parquet.vorder.reorder") ? VOrder.ENCODINGS_AND_ORDER : VOrder.ENCODINGS;
        }
        return new ParquetEncoding(
                codec(options),
                Dialect.of(options),
                ColumnOptions.of(options),
                vOrder,
                limit(
                        options,
                        "parquet.block.row.count.limit",
                        vOrder == VOrder.OFF ? ROW_GROUP_ROWS : MOST_ROW_GROUP_ROWS),
                limit(options, "parquet.block.size", ROW_GROUP_BYTES),
                limit(options, "parquet.page.row.count.limit", vOrder == VOrder.OFF ? PAGE_ROWS : MOST_PAGE_ROWS),
                limit(options, "parquet.page.size", PAGE_BYTES));
    }

    @Override
    public String suffix() {
        return switch (codec) {
            case UNCOMPRESSED -> ".parquet";
            case SNAPPY -> ".snappy.parquet";
            case GZIP -> ".gz.parquet";
            case ZSTD -> ".zstd.parquet";
            case LZ4_RAW -> ".lz4raw.parquet";
            case LZ4_HADOOP -> ".lz4hadoop.parquet";
        };
    }

    @Override
    public Encoder open(Path file, StructType schema) {
        ParquetWriter writer = new ParquetWriter(file, schema, this);
        return vOrder == VOrder.OFF ? writer : new VOrderWriter(writer, schema, this);
    }

    @Override
    public ParquetEncoding keepingOrder() {
        return vOrder == VOrder.OFF
                ? this
                : new ParquetEncoding(
                        codec, dialect, columns, VOrder.ENCODINGS, rowGroupRows, rowGroupBytes, pageRows, pageBytes);
    }

    private static Codec codec(FileOptions options) {
        String name = options.get("compression", "parquet.compression", Setting.PARQUET_CODEC.key())
                .orElseThrow()
                .value();
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> Codec.UNCOMPRESSED;
            case "snappy" -> Codec.SNAPPY;
            case "gzip" -> Codec.GZIP;
            case "zstd" -> Codec.ZSTD;
            // Hadoop's framing of LZ4 is deprecated, and DuckDB cannot read it.
            case "lz4", "lz4_raw", "lz4raw" -> Codec.LZ4_RAW;
            case "brotli", "lzo" -> throw VonkException.unsupported("Parquet files compressed with " + name);
            default ->
                throw new VonkException(
                        VonkException.Kind.ILLEGAL_ARGUMENT,
                        "CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION",
                        "There is no codec called '" + name + "'. Use snappy, zstd, gzip, lz4 or none.");
        };
    }

    private static int limit(FileOptions options, String name, int fallback) {
        return options.get(name)
                .map(choice -> Math.clamp(choice.number(), 1, LARGEST_LIMIT))
                .orElse(fallback);
    }
}
