package dev.vonk.data;

import dev.vonk.data.error.VonkException;

/// How a VARIANT is held: as the metadata of Parquet's Variant encoding (a dictionary of keys), directly followed by
/// the value. Arrow and Parquet keep these two apart.
public final class Variants {
    private Variants() {}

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
