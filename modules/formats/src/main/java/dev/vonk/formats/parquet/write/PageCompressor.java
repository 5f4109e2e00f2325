package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.Codec;
import dev.vonk.formats.parquet.Thrift;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/// Compresses and frames the pages of all of a file's columns, in buffers that they share.
final class PageCompressor {
    private final Codec codec;
    private final ByteSink body = new ByteSink();
    private final ByteSink compressed = new ByteSink();

    PageCompressor(Codec codec) {
        this.codec = codec;
    }

    Codec codec() {
        return codec;
    }

    /// Completes `header` and writes the page. Returns how many bytes compression saved.
    int write(PageHeader header, byte[] levels, ByteSink values, ByteSink out) {
        body.resize(0);
        body.write(levels, 0, levels.length);
        body.write(values.array(), 0, values.size());
        byte[] target = compressed.reserve(codec.maxCompressedLength(body.size()));
        int length = codec.compress(body.array(), 0, body.size(), target, 0);
        CRC32 checksum = new CRC32();
        checksum.update(target, 0, length);
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(length)
                .setCrc((int) checksum.getValue());
        Thrift.write(header, out);
        out.write(target, 0, length);
        return body.size() - length;
    }

    long bytes() {
        return (long) body.array().length + compressed.array().length;
    }
}
