package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.Codec;
import dev.vonk.formats.parquet.Thrift;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/// Compresses and frames the pages of all of a file's columns, in buffers that they share.
final class PageCompressor {
    /// No codec looks back further than this, or gains much if it does.
    private static final int LONGEST_TRIAL = 64 << 10;

    private final Codec codec;
    private final ByteSink body = new ByteSink();
    private final ByteSink compressed = new ByteSink();

    PageCompressor(Codec codec) {
        this.codec = codec;
    }

    Codec codec() {
        return codec;
    }

    /// The share of its bytes that the codec must save on a chunk to be worth its time. Whoever asks for a slow
    /// codec cares more for size.
    double leastSaving() {
        return codec == Codec.GZIP || codec == Codec.ZSTD ? 0.03 : 0.15;
    }

    /// About how much of `bytes[0..length)` the codec would leave, as a share.
    double ratio(byte[] bytes, int length) {
        int tried = Math.min(length, LONGEST_TRIAL);
        byte[] target = compressed.reserve(codec.maxCompressedLength(tried));
        return tried == 0 ? 1 : (double) codec.compress(bytes, length - tried, tried, target, 0) / tried;
    }

    /// A page's body, which is valid until the next call.
    ByteSink join(byte[] levels, ByteSink values) {
        body.resize(0);
        body.write(levels, 0, levels.length);
        body.write(values.array(), 0, values.size());
        return body;
    }

    /// Completes `header` and writes the page. Returns how many bytes compression saved.
    int write(PageHeader header, byte[] page, int size, boolean compresses, ByteSink out) {
        byte[] target = compresses ? compressed.reserve(codec.maxCompressedLength(size)) : page;
        int length = compresses ? codec.compress(page, 0, size, target, 0) : size;
        CRC32 checksum = new CRC32();
        checksum.update(target, 0, length);
        header.setUncompressed_page_size(size).setCompressed_page_size(length).setCrc((int) checksum.getValue());
        Thrift.write(header, out);
        out.write(target, 0, length);
        return size - length;
    }

    long bytes() {
        return (long) body.array().length + compressed.array().length;
    }
}
