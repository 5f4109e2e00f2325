package dev.vonk.formats.parquet.write;

import dev.vonk.data.vector.FlatVector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.parquet.Int96;
import java.util.Objects;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// The loops that differ between Parquet's physical types. Each takes the values `values[rows[from..to)]`, none null.
sealed interface PhysicalType permits NumberType, ByteArrayType {
    static PhysicalType of(SchemaElement leaf) {
        Type type = Objects.requireNonNull(leaf.getType());
        return switch (type) {
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new ByteArrayType(leaf.getType_length(), leaf.isSetLogicalType());
            case INT96 -> new ByteArrayType(Int96.BYTES, false);
            default -> new NumberType(type);
        };
    }

    /// What the values take in the plain encoding.
    long plainBytes(FlatVector values, int[] rows, int from, int to);

    void writePlain(FlatVector values, int[] rows, int from, int to, ByteSink out);

    /// Puts the values' ids into `ids`, from `at` on.
    void intern(FlatVector values, int[] rows, int count, Interner dictionary, int[] ids, int at);

    /// The exact bounds of at least one value.
    Bounds bounds(FlatVector values, int[] rows, int from, int to);

    /// Orders two bounds.
    int compare(byte[] left, byte[] right);

    /// Bounds that hold all that `exact` does, and are short enough for a footer.
    default Bounds shorten(Bounds exact) {
        return exact;
    }

    /// The least and the greatest value, as statistics hold them. They mean nothing if there are NaNs.
    record Bounds(byte[] min, byte[] max, long nans) {
        Bounds union(Bounds other, PhysicalType type) {
            return new Bounds(
                    type.compare(min, other.min) <= 0 ? min : other.min,
                    type.compare(max, other.max) >= 0 ? max : other.max,
                    nans + other.nans);
        }
    }
}
