package dev.vonk.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/// How `show` and `to_csv` print binary values: the choices of `spark.sql.binaryOutputStyle`.
public enum BinaryStyle {
    /// Each place has its own.
    UNSET,
    UTF8,
    BASIC,
    BASE64,
    HEX,
    HEX_DISCRETE;

    static BinaryStyle named(String name) {
        try {
            return name.isEmpty()
                    ? UNSET
                    : valueOf(name.toUpperCase(Locale.ROOT).replace("UTF-8", "UTF8"));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected UTF-8, BASIC, BASE64, HEX or HEX_DISCRETE", e);
        }
    }

    public BinaryStyle or(BinaryStyle fallback) {
        return this == UNSET ? fallback : this;
    }

    public String print(byte[] bytes) {
        return switch (this) {
            case UTF8 -> new String(bytes, StandardCharsets.UTF_8);
            case BASIC -> Arrays.toString(bytes);
            case BASE64 -> Base64.getEncoder().withoutPadding().encodeToString(bytes);
            case HEX -> HexFormat.of().withUpperCase().formatHex(bytes);
            case UNSET, HEX_DISCRETE ->
                "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
        };
    }
}
