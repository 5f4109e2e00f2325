package dev.vonk.functions.document;

import dev.vonk.data.BinaryStyle;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.cast.Printer;
import dev.vonk.functions.cast.TextCast;
import dev.vonk.functions.datetime.DateTimeParser;
import dev.vonk.functions.datetime.DateTimePrinter;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// How JSON, CSV and XML write single values as text: the patterns, the zone and the locale that options name. It
/// belongs to one thread.
public final class Formats {
    /// Reads one type.
    public interface Leaf {
        /// Returns false, and sets nothing, if the text is no such value. May narrow `text`.
        boolean parse(Text text, Sink out, int row);
    }

    public static final String DATE_PATTERN = "yyyy-MM-dd";

    private final Options options;
    private final Zone zone;
    private final Locale locale;
    private final Printer printer;
    private final BinaryStyle binaryStyle;
    private final Map<DataType, DateTimePrinter> timePrinters = new HashMap<>();

    public Formats(Options options, Mode mode) {
        this.options = options;
        String named = options.get("timeZone");
        zone = named == null ? new Zone(mode.timeZone()) : Zone.named(named);
        locale = Locale.forLanguageTag(options.get("locale", "en-US"));
        printer = new Printer(zone);
        binaryStyle = mode.binaryStyle();
        options.refuse("timeFormat");
        if (mode.has(Mode.Option.LEGACY_TIME_PATTERNS)
                && (options.get("dateFormat") != null || options.get("timestampFormat") != null)) {
            throw VonkException.unsupported("dateFormat and timestampFormat under the LEGACY timeParserPolicy");
        }
    }

    public Zone zone() {
        return zone;
    }

    /// Numbers and booleans are read as Java reads them, which is stricter than a cast.
    public Leaf parser(DataType type) {
        if (type.layout() == Layout.BYTES) {
            return (text, out, row) -> {
                out.setBytes(row, text);
                return true;
            };
        } else if (type == SimpleType.NULL) {
            return (_, _, _) -> true;
        } else if (type == SimpleType.CALENDAR_INTERVAL) {
            return (text, out, row) -> CalendarInterval.parse(text.toString())
                    .map(value -> out.setWords(
                            row,
                            new Int128()
                                    .set(
                                            CalendarInterval.highWord(value.months(), value.days()),
                                            value.microseconds())))
                    .orElse(false);
        }
        TextCast cast = new TextCast(type, zone.id());
        Leaf plain = (text, out, row) -> out.setWords(row, cast.read(text));
        if (type.isIntegral()) {
            return (text, out, row) -> isUnpadded(text) && plain.parse(text, out, row);
        } else if (type.isFloating()) {
            return (text, out, row) -> isJavaFloat(text.strip()) && plain.parse(text, out, row);
        } else if (type == SimpleType.BOOLEAN) {
            return (text, out, row) -> text.length() > 3 && isUnpadded(text) && plain.parse(text, out, row);
        }
        return type instanceof DecimalType ? decimals(plain) : Types.isDateTime(type) ? times(type, plain) : plain;
    }

    /// Whether `text` is a value of `type`, for inference. With no pattern, only a date in the ISO form counts.
    public boolean reads(DataType type, String text) {
        Text bytes = textOf(text);
        return type == SimpleType.DATE
                ? new DateTimeParser(options.get("dateFormat", DATE_PATTERN), locale).parse(bytes)
                : parser(type).parse(bytes, new Sink(type, 1, new Scratch()), 0);
    }

    public static Text textOf(String text) {
        return new Text(text.getBytes(StandardCharsets.UTF_8));
    }

    /// Prints a value that is neither null nor nested. Binary is printed as `show` prints it.
    public void print(DataType type, FlatVector values, int row, TextWriter out) {
        if (type == SimpleType.BINARY) {
            out.append(binaryStyle.print(new Texts(values).at(row).toArray()));
        } else if (!Types.isDateTime(type)) {
            printer.print(type, values, row, out);
        } else {
            long value = ((LongVector) values).values()[row];
            if (type == SimpleType.DATE) {
                timePrinter(type).printDate((int) value, out);
            } else if (type == SimpleType.TIMESTAMP) {
                timePrinter(type).printTimestamp(value, zone, out);
            } else {
                timePrinter(type).printLocal(value, out);
            }
        }
    }

    private DateTimePrinter timePrinter(DataType type) {
        DateTimePrinter known = timePrinters.get(type);
        if (known == null) {
            String usual = type == SimpleType.DATE
                    ? DATE_PATTERN
                    : DATE_PATTERN + "'T'HH:mm:ss.SSS" + (type == SimpleType.TIMESTAMP ? "XXX" : "");
            known = new DateTimePrinter(options.get(patternOption(type), usual), locale);
            timePrinters.put(type, known);
        }
        return known;
    }

    private static String patternOption(DataType type) {
        return type == SimpleType.DATE
                ? "dateFormat"
                : type == SimpleType.TIMESTAMP ? "timestampFormat" : "timestampNTZFormat";
    }

    private Leaf times(DataType type, Leaf cast) {
        String pattern = options.get(patternOption(type));
        boolean local = type == SimpleType.TIMESTAMP_NTZ;
        if (pattern == null) {
            return local ? (text, out, row) -> !namesZone(text.strip()) && cast.parse(text, out, row) : cast;
        }
        DateTimeParser parser = new DateTimeParser(pattern, locale);
        boolean fallsBack = !local && options.flag("enableDateTimeParsingFallback", false);
        return (text, out, row) -> {
            if (!parser.parse(text) || (local && parser.hasZone())) {
                return fallsBack && cast.parse(text, out, row);
            }
            try {
                out.setLong(
                        row,
                        type == SimpleType.DATE
                                ? Math.toIntExact(parser.days())
                                : local ? parser.local() : parser.instant(zone));
                return true;
            } catch (ArithmeticException _) {
                return false;
            }
        };
    }

    /// Decimals may have the locale's separators between their thousands.
    private Leaf decimals(Leaf cast) {
        if (locale.equals(Locale.US)) {
            Text comma = textOf(",");
            return (text, out, row) -> isUnpadded(text)
                    && cast.parse(
                            text.indexOf(comma, 0) < 0
                                    ? text
                                    : textOf(text.toString().replace(",", "")),
                            out,
                            row);
        }
        DecimalFormat format = (DecimalFormat) NumberFormat.getInstance(locale);
        format.setParseBigDecimal(true);
        return (text, out, row) -> {
            String written = text.toString();
            ParsePosition end = new ParsePosition(0);
            return format.parse(written, end) instanceof BigDecimal value
                    && end.getIndex() == written.length()
                    && cast.parse(textOf(value.toString()), out, row);
        };
    }

    private static boolean isUnpadded(Text text) {
        return text.length() > 0 && (text.at(0) & 0xFF) > ' ' && (text.at(text.length() - 1) & 0xFF) > ' ';
    }

    /// A cast also takes `inf`, and these words in any case.
    private static boolean isJavaFloat(Text text) {
        return (text.length() > 0 && text.at(text.length() - 1) <= '9')
                || !text.toString().matches("(?i)(?!(?-i:NaN|[+-]?Infinity)$)[+-]?[in].*");
    }

    private static boolean namesZone(Text timestamp) {
        boolean inTime = false;
        for (int i = 0; i < timestamp.length(); i++) {
            byte character = timestamp.at(i);
            inTime |= character == ':';
            if (inTime && character != '.' && (character < '0' || character > ':')) {
                return true;
            }
        }
        return false;
    }
}
