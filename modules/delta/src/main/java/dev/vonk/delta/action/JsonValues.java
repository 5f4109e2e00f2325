package dev.vonk.delta.action;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Single values as statistics spell them.
public final class JsonValues {
    private static final int DIGITS_OF_A_DOUBLE = 15;

    /// Zones had offsets with seconds until 1972, and some writers print only the minutes.
    private static final long WHOLE_MINUTE_OFFSETS = 3 * 365 * 86_400_000_000L;

    private static final long MICROS_PER_MINUTE = 60_000_000;
    private static final DateTimeFormatter MILLISECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

    private JsonValues() {}

    /// Null for a value that has no such form. Timestamps are cut to milliseconds, as the protocol says.
    public static @Nullable Object write(DataType type, Object value) {
        return switch (type) {
            case SimpleType.BOOLEAN, SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG -> value;
            case DecimalType _ -> value;
            case SimpleType.FLOAT, SimpleType.DOUBLE -> Double.isFinite((Double) value) ? value : null;
            case StringType _ -> Bytes.of(value.toString()).equals(value) ? value.toString() : null;
            case SimpleType.DATE ->
                ifFourDigitYear(LocalDate.ofEpochDay((Long) value).toString());
            case SimpleType.TIMESTAMP -> ifFourDigitYear(MILLISECONDS.format(dateTime((Long) value)) + "Z");
            case SimpleType.TIMESTAMP_NTZ -> ifFourDigitYear(MILLISECONDS.format(dateTime((Long) value)));
            default -> null;
        };
    }

    /// The reverse of [#write], or null.
    public static @Nullable Object read(DataType type, @Nullable Object json) {
        try {
            return switch (json) {
                case Long number when type.isIntegral() -> number;
                case Number number when type.isFloating() -> number.doubleValue();
                case Long number when type instanceof DecimalType -> BigDecimal.valueOf(number);
                case BigDecimal number
                when type instanceof DecimalType && Math.abs((long) number.scale()) < 100 -> number;
                case String text when type.equals(StringType.STRING) -> Bytes.of(text);
                case String text
                when type == SimpleType.DATE -> LocalDate.parse(text).toEpochDay();
                case String text
                when type == SimpleType.TIMESTAMP ->
                    micros(OffsetDateTime.parse(text).toInstant());
                case String text
                when type == SimpleType.TIMESTAMP_NTZ ->
                    micros(LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC));
                case null, default -> null;
            };
        } catch (DateTimeException | ArithmeticException _) {
            return null;
        }
    }

    static @Nullable Object lowerBound(DataType type, @Nullable Object json) {
        return switch (read(type, json)) {
            // A column that was widened from FLOAT has the digits of floats in its older files.
            case Double number -> (double) Math.nextDown(number.floatValue());
            case BigDecimal number ->
                number.subtract(slack(number, (DecimalType) type))
                        .setScale(((DecimalType) type).scale(), RoundingMode.FLOOR);
            case Long micros
            when type == SimpleType.TIMESTAMP && micros < WHOLE_MINUTE_OFFSETS -> micros - MICROS_PER_MINUTE;
            case Object exact -> exact;
            case null -> null;
        };
    }

    static @Nullable Object upperBound(DataType type, @Nullable Object json) {
        return switch (read(type, json)) {
            // NaN is the greatest value, and some writers pass over it.
            case Double _ -> null;
            case BigDecimal number ->
                number.add(slack(number, (DecimalType) type))
                        .setScale(((DecimalType) type).scale(), RoundingMode.CEILING);
            case Long micros
            when type == SimpleType.TIMESTAMP || type == SimpleType.TIMESTAMP_NTZ ->
                micros + (micros < WHOLE_MINUTE_OFFSETS ? MICROS_PER_MINUTE : 999);
            // It may be only the start of the greatest string.
            case Bytes(byte[] prefix) -> {
                byte[] bound = Arrays.copyOf(prefix, prefix.length + 1);
                bound[prefix.length] = (byte) 0xFF;
                yield new Bytes(bound);
            }
            case Object exact -> exact;
            case null -> null;
        };
    }

    /// Some writers pass decimals through a double.
    private static BigDecimal slack(BigDecimal number, DecimalType type) {
        return type.precision() <= DIGITS_OF_A_DOUBLE
                ? BigDecimal.ZERO
                : number.abs().movePointLeft(DIGITS_OF_A_DOUBLE - 1);
    }

    public static LocalDateTime dateTime(long micros) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC);
    }

    public static long micros(Instant instant) {
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), 1_000_000), instant.getNano() / 1000);
    }

    private static @Nullable String ifFourDigitYear(String text) {
        return Character.isDigit(text.charAt(0)) && !text.startsWith("0000") ? text : null;
    }
}
