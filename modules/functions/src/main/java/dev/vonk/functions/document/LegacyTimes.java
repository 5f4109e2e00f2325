package dev.vonk.functions.document;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.datetime.LegacyFormat;
import dev.vonk.functions.document.ValueParser.General;
import dev.vonk.functions.row.Zone;
import dev.vonk.plan.expression.Mode;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What `spark.sql.legacy.timeParserPolicy` makes of the options `dateFormat` and `timestampFormat`.
record LegacyTimes(Mode mode, Zone zone, Locale locale) {
    boolean isOn() {
        return mode.has(Mode.Option.LEGACY_TIME_PATTERNS);
    }

    /// Null unless the policy is LEGACY.
    @Nullable
    General parser(DataType type, @Nullable String pattern) {
        LegacyFormat format = format(type, pattern);
        if (format == null) {
            return null;
        }
        return (text, out, row) -> {
            Long micros = format.parse(text);
            if (micros != null) {
                out.setLong(row, type == SimpleType.DATE ? Math.floorDiv(micros, Calendar.DAY) : micros);
            }
            return micros != null;
        };
    }

    /// Null unless the policy is LEGACY.
    ValuePrinter.@Nullable General printer(DataType type, @Nullable String pattern) {
        LegacyFormat format = format(type, pattern);
        long unit = type == SimpleType.DATE ? Calendar.DAY : 1;
        return format == null
                ? null
                : (values, row, out) ->
                        out.append(format.print(Math.multiplyExact(((LongVector) values).values()[row], unit)));
    }

    /// Under EXCEPTION, text that `parser` rejects and Spark 2 read is an error, whatever the parse mode.
    General checked(DataType type, @Nullable String pattern, General parser) {
        LegacyFormat format = pattern != null && isOld(type) && mode.has(Mode.Option.REFUSES_LEGACY_TIMES)
                ? LegacyFormat.ifValid(pattern, zone, locale, true)
                : null;
        if (format == null) {
            return parser;
        }
        return (text, out, row) -> {
            boolean read = parser.parse(text, out, row);
            if (!read) {
                format.requireUnreadable(text);
            }
            return read;
        };
    }

    private @Nullable LegacyFormat format(DataType type, @Nullable String pattern) {
        if (pattern == null || !isOld(type) || !isOn()) {
            return null;
        }
        // Spark scales such a fraction in files, where SimpleDateFormat would count milliseconds.
        if (pattern.replaceAll("'[^']*'", "").replaceAll("(?<!S)SSS(?!S)", "").contains("S")) {
            throw VonkException.unsupported(
                    "a fraction other than SSS in a file's pattern under the LEGACY timeParserPolicy");
        }
        return new LegacyFormat(pattern, type == SimpleType.DATE ? new Zone(ZoneOffset.UTC) : zone, locale, true);
    }

    private static boolean isOld(DataType type) {
        return type == SimpleType.DATE || type == SimpleType.TIMESTAMP;
    }
}
