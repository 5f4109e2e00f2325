package dev.vonk.functions.document;

import dev.vonk.data.BinaryStyle;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.cast.Printer;
import dev.vonk.functions.cast.TextCast;
import dev.vonk.functions.datetime.DateTimeParser;
import dev.vonk.functions.datetime.DateTimePrinter;
import dev.vonk.functions.document.ValueParser.General;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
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
import java.util.Objects;

/// How JSON, CSV and XML write single values as text: the patterns, the zone and the locale that options name. It
/// belongs to one thread.
public final class Formats {
    public static final String DATE_PATTERN = "yyyy-MM-dd";

    private final Options options;
    private final Zone zone;
    private final Locale locale;
    private final Printer printer;
    private final LegacyTimes legacy;
    private final BinaryStyle binaryStyle;
    private final Map<DataType, ValuePrinter> printers = new HashMap<>();
    private final Map<DataType, Probe> probes = new HashMap<>();

    /// Tries texts for inference.
    private record Probe(ValueParser parser, Sink value) {}

    public Formats(Options options, Mode mode) {
        this.options = options;
        String named = options.get("timeZone");
        zone = named == null ? new Zone(mode.timeZone()) : Zone.named(named);
        locale = Locale.forLanguageTag(options.get("locale", "en-US"));
        printer = new Printer(zone);
        binaryStyle = mode.binaryStyle();
        options.refuse("timeFormat");
        legacy = new LegacyTimes(mode, zone, locale);
    }

    public Zone zone() {
        return zone;
    }

    public ValueParser parser(DataType type) {
        return parser(type, legacy.checked(type, options.get(patternOption(type)), general(type)));
    }

    private ValueParser parser(DataType type, General general) {
        boolean takesPlain =
                type instanceof DecimalType ? locale.equals(Locale.US) : type != SimpleType.DATE || hasIsoDates();
        return new ValueParser(type, takesPlain, general);
    }

    private boolean hasIsoDates() {
        return options.get("dateFormat", DATE_PATTERN).equals(DATE_PATTERN);
    }

    /// Numbers and booleans are read as Java reads them, which is stricter than a cast.
    private General general(DataType type) {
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
        General plain = (text, out, row) -> out.setWords(row, cast.read(text));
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
    public boolean reads(DataType type, Text text) {
        Probe probe = probes.get(type);
        if (probe == null) {
            ValueParser parser = type == SimpleType.DATE
                    ? new ValueParser(type, hasIsoDates(), byPattern(type, options.get("dateFormat", DATE_PATTERN)))
                    : parser(type, general(type));
            probe = new Probe(parser, new Sink(type, 1, new Scratch()));
            probes.put(type, probe);
        }
        int start = text.start();
        int length = text.length();
        boolean read = probe.parser().parse(text, probe.value(), 0);
        text.moveTo(start, length);
        return read;
    }

    /// The value that [#reads] found last, for a type that is held in one `long`.
    public long lastRead(DataType type) {
        return Objects.requireNonNull(probes.get(type)).value().getLong(0);
    }

    public static Text textOf(String text) {
        return new Text(text.getBytes(StandardCharsets.UTF_8));
    }

    /// For a type that is not nested. Binary is printed as `show` prints it.
    public ValuePrinter printer(DataType type) {
        return printers.computeIfAbsent(type, _ -> new ValuePrinter(type, hasIsoDates(), generalPrinter(type)));
    }

    private ValuePrinter.General generalPrinter(DataType type) {
        if (type == SimpleType.BINARY) {
            return (values, row, out) ->
                    out.append(binaryStyle.print(new Texts(values).at(row).toArray()));
        } else if (!Types.isDateTime(type)) {
            return (values, row, out) -> printer.print(type, values, row, out);
        }
        ValuePrinter.General old = legacy.printer(type, options.get(patternOption(type)));
        if (old != null) {
            return old;
        }
        String usual = type == SimpleType.DATE
                ? DATE_PATTERN
                : DATE_PATTERN + "'T'HH:mm:ss.SSS" + (type == SimpleType.TIMESTAMP ? "XXX" : "");
        DateTimePrinter times = new DateTimePrinter(options.get(patternOption(type), usual), locale);
        return (values, row, out) -> {
            long value = ((LongVector) values).values()[row];
            if (type == SimpleType.DATE) {
                times.printDate((int) value, out);
            } else if (type == SimpleType.TIMESTAMP) {
                times.printTimestamp(value, zone, out);
            } else {
                times.printLocal(value, out);
            }
        };
    }

    private static String patternOption(DataType type) {
        return type == SimpleType.DATE
                ? "dateFormat"
                : type == SimpleType.TIMESTAMP ? "timestampFormat" : "timestampNTZFormat";
    }

    private General times(DataType type, General cast) {
        String pattern = options.get(patternOption(type));
        boolean local = type == SimpleType.TIMESTAMP_NTZ;
        if (pattern == null) {
            return local ? (text, out, row) -> !namesZone(text.strip()) && cast.parse(text, out, row) : cast;
        }
        General strict = byPattern(type, pattern);
        return local || !options.flag("enableDateTimeParsingFallback", legacy.isOn())
                ? strict
                : (text, out, row) -> strict.parse(text, out, row) || cast.parse(text, out, row);
    }

    private General byPattern(DataType type, String pattern) {
        General old = legacy.parser(type, options.get(patternOption(type)));
        if (old != null) {
            return old;
        }
        DateTimeParser parser = new DateTimeParser(pattern, locale);
        boolean local = type == SimpleType.TIMESTAMP_NTZ;
        return (text, out, row) -> {
            if (!parser.parse(text) || (local && parser.hasZone())) {
                return false;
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
    private General decimals(General cast) {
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
