package dev.vonk.functions.variant;

import dev.vonk.data.error.VonkException;

/// The numbers of Parquet's Variant encoding. A value's first byte has a basic type in its two low bits, and above
/// them a primitive's id, a short string's length, or the widths that a container uses.
final class VariantEncoding {
    static final int VERSION = 1;

    static final int PRIMITIVE = 0;
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;

    static final int NULL = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int INT8 = 3;
    static final int INT16 = 4;
    static final int INT32 = 5;
    static final int INT64 = 6;
    static final int DOUBLE = 7;
    static final int DECIMAL4 = 8;
    static final int DECIMAL8 = 9;
    static final int DECIMAL16 = 10;
    static final int DATE = 11;
    static final int TIMESTAMP = 12;
    static final int TIMESTAMP_NTZ = 13;
    static final int FLOAT = 14;
    static final int BINARY = 15;
    static final int STRING = 16;

    static final int LONGEST_SHORT_STRING = 63;
    /// A container with more members counts them in four bytes.
    static final int MOST_IN_SMALL = 255;

    private VariantEncoding() {}

    /// The bytes after a primitive's first. For a string or binary, those of its length.
    static int width(int id) {
        return switch (id) {
            case NULL, TRUE, FALSE -> 0;
            case INT8 -> 1;
            case INT16 -> 2;
            case INT32, DATE, FLOAT, BINARY, STRING -> 4;
            case INT64, DOUBLE, TIMESTAMP, TIMESTAMP_NTZ -> 8;
            case DECIMAL4 -> 5;
            case DECIMAL8 -> 9;
            case DECIMAL16 -> 17;
            default -> throw VonkException.unsupported("the primitive type " + id + " in a VARIANT");
        };
    }
}
