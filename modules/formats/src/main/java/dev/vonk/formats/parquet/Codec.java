package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/// The ways in which a page is compressed. Every method may be called from any thread.
public enum Codec {
    UNCOMPRESSED(CompressionCodec.UNCOMPRESSED),
    SNAPPY(CompressionCodec.SNAPPY),
    GZIP(CompressionCodec.GZIP),
    ZSTD(CompressionCodec.ZSTD),
    LZ4_RAW(CompressionCodec.LZ4_RAW),
    /// LZ4 in Hadoop's frames, which is what Spark writes for `lz4`.
    LZ4_HADOOP(CompressionCodec.LZ4);

    /// Loading a native library makes the JVM warn unless the launcher allowed it, and an embedder passes no flag.
    private static final boolean NATIVE = Compressor.class.getModule().isNativeAccessEnabled();

    /// Hadoop's reader has a buffer of 256 KB for a block, compressed or not.
    private static final int HADOOP_BLOCK = 128 << 10;

    private static final int HADOOP_HEADER = 2 * Integer.BYTES;
    private static final int GZIP_BUFFER = 16 << 10;

    private final CompressionCodec id;

    Codec(CompressionCodec id) {
        this.id = id;
    }

    public static Codec of(CompressionCodec id) {
        for (Codec codec : values()) {
            if (codec.id == id) {
                return codec;
            }
        }
        throw VonkException.unsupported("Parquet files compressed with " + id);
    }

    /// What a footer calls this codec.
    public CompressionCodec id() {
        return id;
    }

    /// The room that [#compress] needs for `length` bytes.
    public int maxCompressedLength(int length) {
        return Math.toIntExact(length + length / 6L + 128);
    }

    /// Compresses into `target` from `targetStart` on, and returns the compressed length.
    public int compress(byte[] source, int start, int length, byte[] target, int targetStart) {
        int room = target.length - targetStart;
        return switch (this) {
            case UNCOMPRESSED -> {
                System.arraycopy(source, start, target, targetStart, length);
                yield length;
            }
            case SNAPPY ->
                (NATIVE ? SnappyCompressor.create() : new SnappyJavaCompressor())
                        .compress(source, start, length, target, targetStart, room);
            case GZIP -> gzip(source, start, length, target, targetStart);
            case ZSTD ->
                (NATIVE ? ZstdCompressor.create() : new ZstdJavaCompressor())
                        .compress(source, start, length, target, targetStart, room);
            case LZ4_RAW -> lz4Compressor().compress(source, start, length, target, targetStart, room);
            case LZ4_HADOOP -> writeHadoopFrames(source, start, length, target, targetStart);
        };
    }

    /// Fills exactly `target[0..size)`, and throws an unchecked exception if the source is
    /// damaged or stands for another number of bytes.
    public void decompress(byte[] source, int start, int length, byte[] target, int size) {
        if (size == 0) {
            return;
        }
        int produced = switch (this) {
            case UNCOMPRESSED -> {
                System.arraycopy(source, start, target, 0, Math.min(length, size));
                yield length;
            }
            case SNAPPY -> {
                SnappyDecoder.decompress(source, start, length, target, size);
                yield size;
            }
            case GZIP -> gunzip(source, start, length, target, size);
            case ZSTD ->
                (NATIVE ? ZstdDecompressor.create() : new ZstdJavaDecompressor())
                        .decompress(source, start, length, target, 0, size);
            case LZ4_RAW -> lz4Decompressor().decompress(source, start, length, target, 0, size);
            case LZ4_HADOOP ->
                // Early versions of Arrow wrote bare blocks under the same name.
                readHadoopFrames(source, start, length, target, size)
                        ? size
                        : lz4Decompressor().decompress(source, start, length, target, 0, size);
        };
        if (produced != size) {
            throw new Damage("a page does not hold the " + size + " bytes that its header says");
        }
    }

    /// The most that `length` compressed bytes can stand for, so that a damaged header allocates nothing huge.
    public long maxDecompressedLength(int length) {
        return switch (this) {
            case UNCOMPRESSED -> length;
            case SNAPPY -> 22L * length;
            case LZ4_RAW, LZ4_HADOOP -> 256L * length;
            case GZIP -> 1032L * length;
            case ZSTD -> 32768L * length;
        };
    }

    private static Compressor lz4Compressor() {
        return NATIVE ? Lz4Compressor.create() : new Lz4JavaCompressor();
    }

    private static Decompressor lz4Decompressor() {
        return NATIVE ? Lz4Decompressor.create() : new Lz4JavaDecompressor();
    }

    private static int gzip(byte[] source, int start, int length, byte[] target, int targetStart) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(length / 2);
        try (OutputStream stream = new GZIPOutputStream(compressed, GZIP_BUFFER)) {
            stream.write(source, start, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.arraycopy(compressed.toByteArray(), 0, target, targetStart, compressed.size());
        return compressed.size();
    }

    private static int gunzip(byte[] source, int start, int length, byte[] target, int size) {
        try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(source, start, length), GZIP_BUFFER)) {
            int produced = stream.readNBytes(target, 0, size);
            // Reading to the end is also what verifies the checksum.
            return stream.read() < 0 ? produced : -1;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static int writeHadoopFrames(byte[] source, int start, int length, byte[] target, int targetStart) {
        Compressor compressor = lz4Compressor();
        int at = targetStart;
        for (int done = 0; done < length; done += HADOOP_BLOCK) {
            int block = Math.min(HADOOP_BLOCK, length - done);
            int body = at + HADOOP_HEADER;
            int compressed = compressor.compress(source, start + done, block, target, body, target.length - body);
            ByteBuffer.wrap(target, at, HADOOP_HEADER).putInt(block).putInt(compressed);
            at = body + compressed;
        }
        return at - targetStart;
    }

    /// A frame is its decompressed length and then blocks, each after its compressed length. Returns whether the
    /// source is such frames.
    private static boolean readHadoopFrames(byte[] source, int start, int length, byte[] target, int size) {
        Decompressor decompressor = lz4Decompressor();
        ByteBuffer frames = ByteBuffer.wrap(source, start, length);
        int done = 0;
        while (done < size && frames.remaining() >= HADOOP_HEADER) {
            long end = done + Integer.toUnsignedLong(frames.getInt());
            while (done < end) {
                int block = frames.remaining() < Integer.BYTES ? 0 : frames.getInt();
                if (end > size || block <= 0 || block > frames.remaining()) {
                    return false;
                }
                try {
                    done += decompressor.decompress(source, frames.position(), block, target, done, (int) end - done);
                } catch (MalformedInputException | IllegalArgumentException _) {
                    return false;
                }
                frames.position(frames.position() + block);
            }
        }
        return done == size;
    }
}
