package dev.vonk.formats.parquet.write;

import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.parquet.BloomBlocks;
import dev.vonk.formats.parquet.Thrift;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.XxHash;

/// Gathers the hashes of a chunk's values, so that its Bloom filter can be sized for as many as there really are.
final class BloomBuilder {
    private final PhysicalType type;
    private final double falsePositives;
    private final int mostBytes;
    private final Interner hashes = new Interner();
    private final ByteSink plain = new ByteSink();

    BloomBuilder(PhysicalType type, double falsePositives, int mostBytes) {
        this.type = type;
        this.falsePositives = falsePositives;
        this.mostBytes = mostBytes;
    }

    void add(FlatVector values, int[] rows, int count) {
        if (values instanceof BytesVector strings) {
            for (int i = 0; i < count; i++) {
                var _ = hashes.idOf(
                        BloomBlocks.hash(strings.data(), strings.starts()[rows[i]], strings.lengths()[rows[i]]));
            }
            return;
        }
        plain.resize(0);
        type.writePlain(values, rows, 0, count, plain);
        int width = plain.size() / count;
        for (int i = 0; i < count; i++) {
            var _ = hashes.idOf(BloomBlocks.hash(plain.array(), i * width, width));
        }
    }

    long bytes() {
        return hashes.bytes();
    }

    /// The header and the filter. Readers want its length to be a power of two.
    ByteSink drain() {
        double needed = -hashes.size() / Math.log(1 - Math.pow(falsePositives, 1.0 / Byte.SIZE));
        int length = Integer.highestOneBit(Math.clamp((long) (2 * needed), BloomBlocks.BLOCK_BYTES, mostBytes));
        ByteSink out = new ByteSink();
        Thrift.write(
                new BloomFilterHeader(
                        length,
                        BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                        BloomFilterHash.XXHASH(new XxHash()),
                        BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                out);
        byte[] bytes = out.reserve(length);
        long[] distinct = ((LongVector) hashes.values()).values();
        for (int i = 0; i < hashes.size(); i++) {
            BloomBlocks.insert(distinct[i], bytes, out.size() + BloomBlocks.blockStart(distinct[i], length));
        }
        out.resize(out.size() + length);
        hashes.clear();
        return out;
    }
}
