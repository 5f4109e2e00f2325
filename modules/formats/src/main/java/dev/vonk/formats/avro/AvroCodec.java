package dev.vonk.formats.avro;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.Codec;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.functions.row.Text;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/// The ways in which a block of records is compressed.
public enum AvroCodec {
    NULL,
    DEFLATE,
    SNAPPY,
    BZIP2,
    XZ,
    ZSTANDARD;

    private static final int LARGEST_BLOCK = 1 << 30;
    private static final int STEP = 64 << 10;
    /// Enough for the highest preset.
    private static final int XZ_KILOBYTES = 128 << 10;

    static AvroCodec named(String name) {
        for (AvroCodec codec : values()) {
            if (codec.label().equals(name)) {
                return codec;
            }
        }
        throw VonkException.unsupported("Avro files compressed with '" + name + "'");
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The records in a block, which are in `source` or in `buffer`.
    Text decompress(byte[] source, int length, ByteSink buffer) {
        buffer.resize(0);
        InputStream raw = new ByteArrayInputStream(source, 0, length);
        try {
            switch (this) {
                case NULL -> {
                    return new Text(source).moveTo(0, length);
                }
                case SNAPPY -> unsnap(source, length - Integer.BYTES, buffer);
                case DEFLATE -> {
                    try (Inflater inflater = new Inflater(true)) {
                        drain(new InflaterInputStream(raw, inflater, STEP), buffer);
                    }
                }
                case BZIP2 -> drain(new BZip2CompressorInputStream(raw), buffer);
                case XZ -> drain(new XZInputStream(raw, XZ_KILOBYTES, BasicArrayCache.getInstance()), buffer);
                case ZSTANDARD -> drain(new ZstdInputStream(raw), buffer);
            }
        } catch (IOException e) {
            throw new Damage("its " + label() + " data is damaged (" + e.getMessage() + ")");
        }
        return new Text(buffer.array()).moveTo(0, buffer.size());
    }

    /// @param level for deflate and xz, or -1 for their usual one
    void compress(byte[] source, int length, int level, ByteSink target) throws IOException {
        switch (this) {
            case NULL -> target.write(source, 0, length);
            case SNAPPY -> {
                squeeze(Codec.SNAPPY, source, length, target);
                target.writeInt(Integer.reverseBytes(checksum(source, length)));
            }
            case ZSTANDARD -> squeeze(Codec.ZSTD, source, length, target);
            case DEFLATE -> {
                try (Deflater deflater = new Deflater(level, true)) {
                    pour(source, length, new DeflaterOutputStream(target, deflater, STEP));
                }
            }
            case BZIP2 ->
                pour(
                        source,
                        length,
                        new BZip2CompressorOutputStream(target, BZip2CompressorOutputStream.chooseBlockSize(length)));
            case XZ -> {
                LZMA2Options options = new LZMA2Options(level < 0 ? LZMA2Options.PRESET_DEFAULT : level);
                options.setDictSize(Math.clamp(length, LZMA2Options.DICT_SIZE_MIN, options.getDictSize()));
                pour(source, length, new XZOutputStream(target, options));
            }
        }
    }

    private static void unsnap(byte[] source, int length, ByteSink target) {
        Damage.check(length > 0, "a block is too short");
        int size = new SnappyJavaDecompressor().getUncompressedLength(source, 0);
        Damage.check(
                size >= 0 && size <= Math.min(LARGEST_BLOCK, Codec.SNAPPY.maxDecompressedLength(length)),
                "a block claims an impossible size");
        Codec.SNAPPY.decompress(source, 0, length, target.reserve(size), size);
        target.resize(size);
        Damage.check(
                checksum(target.array(), size) == ByteBuffer.wrap(source).getInt(length),
                "a block's checksum is wrong");
    }

    private static int checksum(byte[] data, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(data, 0, length);
        return (int) checksum.getValue();
    }

    private static void drain(InputStream source, ByteSink target) throws IOException {
        try (source) {
            for (int count; (count = source.read(target.reserve(STEP), target.size(), STEP)) >= 0; ) {
                target.resize(target.size() + count);
                Damage.check(target.size() <= LARGEST_BLOCK, "a block holds more than 1 GB");
            }
        }
    }

    private static void squeeze(Codec codec, byte[] source, int length, ByteSink target) {
        byte[] room = target.reserve(codec.maxCompressedLength(length));
        target.resize(target.size() + codec.compress(source, 0, length, room, target.size()));
    }

    private static void pour(byte[] source, int length, OutputStream target) throws IOException {
        try (target) {
            target.write(source, 0, length);
        }
    }
}
