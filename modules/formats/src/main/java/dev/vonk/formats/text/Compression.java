package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.snappy.SnappyHadoopStreams;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.*;
import java.util.List;
import java.util.Locale;
import java.util.zip.*;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/// How a whole text file is compressed, which the end of its name tells. Snappy and LZ4 come in Hadoop's blocks.
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    BZIP2(".bz2"),
    DEFLATE(".deflate"),
    SNAPPY(".snappy"),
    LZ4(".lz4"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 64 << 10;

    private final String suffix;

    Compression(String suffix) {
        this.suffix = suffix;
    }

    /// By Spark's name for it, or by that of Hadoop's class.
    public static Compression named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)
                .replaceFirst("^org\\.apache\\.hadoop\\.io\\.compress\\.(.*)codec$", "$1")) {
            case "none", "uncompressed" -> NONE;
            case "gzip" -> GZIP;
            case "bzip2" -> BZIP2;
            case "deflate", "default" -> DEFLATE;
            case "snappy" -> SNAPPY;
            case "lz4" -> LZ4;
            case "zstd", "zstandard" -> ZSTD;
            default ->
                throw new VonkException(
                        VonkException.Kind.ILLEGAL_ARGUMENT,
                        "CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION",
                        "Text files are compressed with none, gzip, bzip2, deflate, snappy, lz4 or zstd, not with '"
                                + name + "'.");
        };
    }

    public static Compression ofFile(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        for (Compression each : List.of(values()).reversed()) {
            if (each != NONE
                    && (name.endsWith(each.suffix)
                            || name.endsWith("." + each.name().toLowerCase(Locale.ROOT)))) {
                return each;
            }
        }
        if (name.endsWith(".xz") || name.endsWith(".zip")) {
            throw VonkException.unsupported("text files in xz or zip archives, such as " + path + ",");
        }
        return NONE;
    }

    public String suffix() {
        return suffix;
    }

    public InputStream reading(InputStream in) throws IOException {
        return switch (this) {
            case NONE -> in;
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case BZIP2 -> Bzip2.reading(new BufferedInputStream(in, BUFFER_BYTES));
            case DEFLATE -> new InflaterInputStream(new BufferedInputStream(in, BUFFER_BYTES));
            case SNAPPY -> new HadoopBlocks(in, SnappyDecompressor.create());
            case LZ4 -> new HadoopBlocks(in, Lz4Decompressor.create());
            case ZSTD -> new ZstdInputStream(in);
        };
    }

    public OutputStream writing(OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
            case BZIP2 -> Bzip2.writing(out);
            case DEFLATE -> new DeflaterOutputStream(out);
            case SNAPPY -> new SnappyHadoopStreams().createOutputStream(out);
            case LZ4 -> new Lz4HadoopStreams().createOutputStream(out);
            case ZSTD -> new ZstdOutputStream(out);
        };
    }

    /// A class of its own, so that the library is loaded only for such a file.
    private static final class Bzip2 {
        static InputStream reading(InputStream in) throws IOException {
            return new BZip2CompressorInputStream(in, true);
        }

        static OutputStream writing(OutputStream out) throws IOException {
            return new BZip2CompressorOutputStream(out);
        }
    }
}
