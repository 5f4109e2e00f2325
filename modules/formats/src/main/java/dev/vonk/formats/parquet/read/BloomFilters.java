package dev.vonk.formats.parquet.read;

import dev.vonk.data.Bytes;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.BloomBlocks;
import dev.vonk.formats.parquet.Meaning;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.formats.parquet.Thrift;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Asks a chunk's Bloom filter about the values that a scan is after. Only their blocks are read.
final class BloomFilters {
    /// With more, some false positive is likely to keep the row group anyway.
    private static final int MOST_VALUES = 100;
    private static final int LONGEST_HEADER = 256;

    private BloomFilters() {}

    static boolean mayHoldAny(OpenFile file, ColumnMetaData chunk, LeafColumn column, List<Object> values) {
        if (!chunk.isSetBloom_filter_offset() || chunk.bloom_filter_offset <= 0 || values.size() > MOST_VALUES) {
            return true;
        }
        byte[] start = file.read(
                chunk.bloom_filter_offset, Math.clamp(file.size() - chunk.bloom_filter_offset, 0, LONGEST_HEADER));
        BloomFilterHeader header = new BloomFilterHeader();
        int headerLength = Thrift.read(header, start, 0, start.length);
        if (headerLength < 0
                || !header.algorithm.isSetBLOCK()
                || !header.hash.isSetXXHASH()
                || !header.compression.isSetUNCOMPRESSED()
                || header.numBytes <= 0
                || header.numBytes % BloomBlocks.BLOCK_BYTES != 0) {
            return true;
        }
        for (Object value : values) {
            byte[] stored = stored(column, value);
            if (stored == null) {
                return true;
            }
            long hash = BloomBlocks.hash(stored, 0, stored.length);
            long block = chunk.bloom_filter_offset + headerLength + BloomBlocks.blockStart(hash, header.numBytes);
            if (BloomBlocks.mayHold(hash, file.read(block, BloomBlocks.BLOCK_BYTES))) {
                return true;
            }
        }
        return false;
    }

    /// The PLAIN bytes of a value. Null unless those are the only bytes that are read as that value.
    private static byte @Nullable [] stored(LeafColumn column, Object value) {
        Type physical = column.leaf().physical();
        Meaning meaning = Meaning.of(column.leaf().element());
        boolean unchanged = column.conversion() == Conversion.NONE;
        boolean integers = physical == Type.INT32 || physical == Type.INT64;
        Long bits = switch (value) {
            case Long number
            when integers && (unchanged || (column.type().isIntegral() && !meaning.isUnsigned())) -> number;
            case BigDecimal number
            when integers && meaning instanceof Meaning.Decimal(int _, int scale) && scale == number.scale() ->
                number.unscaledValue().longValue();
            case Double number
            when physical == Type.DOUBLE && number != 0 && !number.isNaN() -> Double.doubleToLongBits(number);
            default -> null;
        };
        if (bits == null) {
            return value instanceof Bytes bytes && unchanged ? bytes.array() : null;
        }
        byte[] plain = new byte[Long.BYTES];
        LittleEndian.putLong(plain, 0, bits);
        return Arrays.copyOf(plain, column.leaf().width());
    }
}
