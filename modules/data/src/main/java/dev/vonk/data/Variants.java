package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.StructVector;
import java.util.List;

/// How a VARIANT is held: as the metadata of Parquet's Variant encoding (a dictionary of keys), directly followed by
/// the value. Arrow and Parquet keep these two apart.
public final class Variants {
    public static final StructType HALVES = new StructType(
            List.of(new Field("value", SimpleType.BINARY, false), new Field("metadata", SimpleType.BINARY, false)));

    private Variants() {}

    /// As a vector of [#HALVES], with no copy.
    public static StructVector split(BytesVector variants) {
        int size = variants.size();
        int[] valueStarts = new int[size];
        int[] valueLengths = new int[size];
        int[] metadataLengths = new int[size];
        for (int row = 0; row < size; row++) {
            if (!variants.isNull(row)) {
                int start = variants.starts()[row];
                int end = start + variants.lengths()[row];
                valueStarts[row] = valueStart(variants.data(), start, end);
                valueLengths[row] = end - valueStarts[row];
                metadataLengths[row] = valueStarts[row] - start;
            }
        }
        return new StructVector(
                List.of(
                        new BytesVector(variants.data(), valueStarts, valueLengths, null, size),
                        new BytesVector(variants.data(), variants.starts(), metadataLengths, null, size)),
                variants.nulls(),
                size);
    }

    /// From a vector of [#HALVES].
    public static BytesVector join(StructVector halves, Scratch scratch) {
        if (!(halves.fields().get(0).flatten(scratch) instanceof BytesVector values
                && halves.fields().get(1).flatten(scratch) instanceof BytesVector metadata)) {
            throw malformed();
        }
        int size = halves.size();
        byte[] data = new byte[Math.toIntExact(values.bytes() + metadata.bytes() - 16L * size)];
        int[] starts = new int[size];
        int[] lengths = new int[size];
        int end = 0;
        for (int row = 0; row < size; row++) {
            int middle = end + metadata.lengths()[row];
            starts[row] = end;
            lengths[row] = metadata.lengths()[row] + values.lengths()[row];
            System.arraycopy(metadata.data(), metadata.starts()[row], data, end, metadata.lengths()[row]);
            System.arraycopy(values.data(), values.starts()[row], data, middle, values.lengths()[row]);
            end += lengths[row];
            if (!halves.isNull(row) && valueStart(data, starts[row], end) != middle) {
                throw malformed();
            }
        }
        return new BytesVector(data, starts, lengths, halves.nulls(), size);
    }

    /// Where the value starts in the variant at `data[start..end)`.
    public static int valueStart(byte[] data, int start, int end) {
        int width = start < end && (data[start] & 0x0F) == 1 ? (data[start] >> 6 & 3) + 1 : end - start;
        long offsets = start + 1L + width;
        long strings = offsets > end
                ? offsets
                : offsets + (Integer.toUnsignedLong(unsigned(data, start + 1, width)) + 1) * width;
        long value = strings > end
                ? strings
                : strings + Integer.toUnsignedLong(unsigned(data, (int) strings - width, width));
        if (value >= end) {
            throw malformed();
        }
        return (int) value;
    }

    /// A little-endian number of up to four bytes.
    public static int unsigned(byte[] data, int at, int width) {
        int number = 0;
        for (int i = 0; i < width; i++) {
            number |= (data[at + i] & 0xFF) << 8 * i;
        }
        return number;
    }

    public static VonkException malformed() {
        return new VonkException(
                VonkException.Kind.RUNTIME, "MALFORMED_VARIANT", "The bytes of a VARIANT do not follow its encoding.");
    }
}
