package dev.vonk.formats.file;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Partition values as they stand in the names of folders: `column=value`.
public final class PartitionText {
    /// Stands for null, and for the empty string too.
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final Pattern UNSAFE = Pattern.compile("[\\x00-\\x1F\\x7F\"#%'*/:=?\\\\{\\[\\]^]");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern DATE = Pattern.compile("(\\d{4,})-(\\d\\d?)(?:-(\\d\\d?))?");
    private static final Pattern INFERRED_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern INFERRED_TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d)?");

    private PartitionText() {}

    public static String folderName(Field column, @Nullable Object value, ZoneId zone) {
        String text = value == null ? "" : print(column, value, zone);
        return escape(column.name()) + "=" + (text.isEmpty() ? NULL : escape(text));
    }

    public static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(hex -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(hex.group(1)))));
    }

    /// The first type, in Spark's order of trying, that can hold `text`.
    static DataType infer(String text) {
        if (text.equals(NULL)) {
            return SimpleType.NULL;
        }
        for (DataType type : List.of(SimpleType.INT, SimpleType.LONG)) {
            if (isValid(type, text)) {
                return type;
            }
        }
        if (isValid(SimpleType.DOUBLE, text)) {
            return wholeDecimalOrDouble(text);
        }
        if (INFERRED_DATE.matcher(text).matches() && isValid(SimpleType.DATE, text)) {
            return SimpleType.DATE;
        }
        return INFERRED_TIMESTAMP.matcher(text).matches() && isValid(SimpleType.TIMESTAMP, text)
                ? SimpleType.TIMESTAMP
                : StringType.STRING;
    }

    /// A type that holds the values of both without loss, which is a string if no other does.
    static DataType widen(DataType left, DataType right) {
        if (left.equals(right)) {
            return left;
        }
        if (left instanceof DecimalType || right instanceof DecimalType) {
            int least = Math.min(digits(left), digits(right));
            return least < 0 ? StringType.STRING : new DecimalType(Math.max(digits(left), digits(right)), 0);
        }
        List<DataType> both = List.of(left, right);
        DataType narrower = both.contains(SimpleType.NULL)
                ? SimpleType.NULL
                : both.contains(SimpleType.INT) ? SimpleType.INT : SimpleType.DATE;
        DataType wider = left == narrower ? right : left;
        boolean holds = narrower == SimpleType.NULL
                || (narrower == SimpleType.INT ? wider.isNumeric() : wider == SimpleType.TIMESTAMP);
        return both.contains(narrower) && holds ? wider : StringType.STRING;
    }

    public static @Nullable Object parse(Field column, String text, ZoneId zone) {
        try {
            return text.equals(NULL) ? null : value(column.type(), text, zone);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INVALID_PARTITION_VALUE",
                    "The partition column `" + column.name() + "` is of type "
                            + column.type().sql() + ", but a folder gives it the value '" + text + "'.",
                    e);
        }
    }

    public static String escape(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                found.group().charAt(0)));
    }

    private static String print(Field column, Object value, ZoneId zone) {
        return switch (column.type()) {
            case SimpleType.FLOAT -> Float.toString(((Double) value).floatValue());
            case SimpleType.DATE -> LocalDate.ofEpochDay((Long) value).toString();
            case SimpleType.TIMESTAMP -> printTimestamp((Long) value, zone);
            case SimpleType.TIMESTAMP_NTZ -> printTimestamp((Long) value, ZoneOffset.UTC);
            case DecimalType _ -> ((BigDecimal) value).toPlainString();
            default -> {
                String text = value.toString();
                if (value instanceof Bytes && !Bytes.of(text).equals(value)) {
                    throw VonkException.execution(
                            "INVALID_PARTITION_VALUE",
                            "A value of the partition column `" + column.name()
                                    + "` is not valid UTF-8, so no folder can be named after it.",
                            null);
                }
                yield text;
            }
        };
    }

    private static String printTimestamp(long micros, ZoneId zone) {
        Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                .format(instant.atZone(zone))
                .replace('T', ' ');
    }

    private static boolean isValid(DataType type, String text) {
        try {
            var _ = value(type, text, ZoneOffset.UTC);
            return true;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
            return false;
        }
    }

    private static DataType wholeDecimalOrDouble(String text) {
        try {
            BigDecimal number = new BigDecimal(text);
            long digits = (long) number.precision() - number.scale();
            return number.scale() <= 0 && digits <= DecimalType.MAX_PRECISION
                    ? new DecimalType((int) digits, 0)
                    : SimpleType.DOUBLE;
        } catch (NumberFormatException _) {
            return SimpleType.DOUBLE;
        }
    }

    /// The precision that a decimal needs to take in a type's values, or -1 if none can.
    private static int digits(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal.precision();
            case SimpleType.NULL -> 0;
            case SimpleType.INT -> 10;
            case SimpleType.LONG -> 20;
            default -> -1;
        };
    }

    private static Object value(DataType type, String text, ZoneId zone) {
        return switch (type) {
            case StringType _ -> Bytes.of(text);
            case SimpleType.BINARY -> Bytes.of(text);
            case SimpleType.BOOLEAN ->
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "yes", "y", "1" -> true;
                    case "false", "f", "no", "n", "0" -> false;
                    default -> throw new IllegalArgumentException(text);
                };
            case SimpleType.BYTE -> (long) Byte.parseByte(text);
            case SimpleType.SHORT -> (long) Short.parseShort(text);
            case SimpleType.INT -> (long) Integer.parseInt(text);
            case SimpleType.LONG -> Long.parseLong(text);
            case SimpleType.FLOAT -> (double) Float.parseFloat(text);
            case SimpleType.DOUBLE -> Double.parseDouble(text);
            case SimpleType.DATE -> dateTime(text).toLocalDate().toEpochDay();
            case SimpleType.TIMESTAMP -> micros(dateTime(text).atZone(zone).toInstant());
            case SimpleType.TIMESTAMP_NTZ -> micros(dateTime(text).toInstant(ZoneOffset.UTC));
            case DecimalType(int precision, int scale) -> {
                BigDecimal number = new BigDecimal(text);
                if (Math.abs((long) number.scale()) > 2 * DecimalType.MAX_PRECISION
                        || number.setScale(scale, RoundingMode.HALF_UP).precision() > precision) {
                    throw new ArithmeticException(text);
                }
                yield number.setScale(scale, RoundingMode.HALF_UP);
            }
            default -> throw VonkException.unsupported("partition columns of type " + type.sql());
        };
    }

    private static LocalDateTime dateTime(String text) {
        Matcher date = DATE.matcher(text);
        if (date.matches()) {
            int day = date.group(3) == null ? 1 : Integer.parseInt(date.group(3));
            return LocalDate.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)), day)
                    .atStartOfDay();
        }
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }

    private static long micros(Instant instant) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, instant);
    }
}
