package dev.vonk.workers.arrow;

import dev.vonk.data.Variants;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.StructVector;
import java.util.List;

/// A VARIANT travels as a struct of its two halves, of which `metadata` bears a mark.
final class ArrowVariants {
    static final String MARK = "variant";
    static final StructType HALVES = new StructType(
            List.of(new Field("value", SimpleType.BINARY, false), new Field("metadata", SimpleType.BINARY, false)));

    private ArrowVariants() {}

    static boolean isMarked(org.apache.arrow.flatbuf.Field struct) {
        org.apache.arrow.flatbuf.Field metadata = struct.childrenLength() == 2 ? struct.children(1) : null;
        for (int i = 0; metadata != null && i < metadata.customMetadataLength(); i++) {
            if (MARK.equals(metadata.customMetadata(i).key())) {
                return true;
            }
        }
        return false;
    }

    static FlatVector split(BytesVector variants) {
        int size = variants.size();
        int[] valueStarts = new int[size];
        int[] valueLengths = new int[size];
        int[] metadataLengths = new int[size];
        for (int row = 0; row < size; row++) {
            if (!variants.isNull(row)) {
                int start = variants.starts()[row];
                int end = start + variants.lengths()[row];
                valueStarts[row] = Variants.valueStart(variants.data(), start, end);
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

    static BytesVector join(StructVector halves) {
        if (!(halves.fields().get(0) instanceof BytesVector values
                && halves.fields().get(1) instanceof BytesVector metadata)) {
            throw Variants.malformed();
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
            if (!halves.isNull(row) && Variants.valueStart(data, starts[row], end) != middle) {
                throw Variants.malformed();
            }
        }
        return new BytesVector(data, starts, lengths, halves.nulls(), size);
    }
}
