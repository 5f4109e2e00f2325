package dev.vonk.delta.action;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.formats.file.PartitionText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Partition values as the log spells them. The empty text is null, whatever the type.
public final class PartitionStrings {
    private static final DateTimeFormatter MICROSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final Pattern WITH_OFFSET = Pattern.compile(".*:.*(Z|[+-]\\d\\d:\\d\\d)");

    private PartitionStrings() {}

    public static String print(DataType type, @Nullable Object value) {
        return value == null
                ? ""
                : switch (type) {
                    case SimpleType.FLOAT -> Float.toString(((Double) value).floatValue());
                    case SimpleType.DATE -> LocalDate.ofEpochDay((Long) value).toString();
                    case SimpleType.TIMESTAMP -> MICROSECONDS.format(JsonValues.dateTime((Long) value)) + "Z";
                    case SimpleType.TIMESTAMP_NTZ ->
                        MICROSECONDS
                                .format(JsonValues.dateTime((Long) value))
                                .replace('T', ' ')
                                .replace(".000000", "");
                    case DecimalType _ -> ((BigDecimal) value).toPlainString();
                    default -> value.toString();
                };
    }

    /// @param zone for the timestamps of older writers, which name none
    public static @Nullable Object parse(Field column, @Nullable String text, ZoneId zone) {
        if (text == null || text.isEmpty()) {
            return null;
        } else if (column.type() instanceof StringType) {
            return Bytes.of(text);
        } else if (column.type() == SimpleType.TIMESTAMP
                && WITH_OFFSET.matcher(text).matches()
                && JsonValues.read(column.type(), text.replace(' ', 'T')) instanceof Long micros) {
            return micros;
        }
        return PartitionText.parse(
                column, column.type().isFloating() ? text.replaceFirst("(?i)inf$", "Infinity") : text, zone);
    }
}
