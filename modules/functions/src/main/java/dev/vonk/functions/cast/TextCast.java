package dev.vonk.functions.cast;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Mode;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `try_cast` from a string, a value at a time, for code that finds its strings inside documents.
public final class TextCast {
    private final DataType to;
    private final Conversion conversion;
    private final Row row;
    private final TimeParser times;
    private final @Nullable IntervalParser intervals;

    /// @param to any type that is held in one or two `long`s
    public TextCast(DataType to, ZoneId zone) {
        Site site = new Site(
                new Call(
                        CastRules.TRY_CAST,
                        List.of(new Input(0, StringType.STRING, false)),
                        to,
                        true,
                        new Call.Traits(false, false, true),
                        new Mode(true, zone)),
                0);
        this.to = to;
        conversion = new Conversion(site);
        row = new Row(site, false, List.of(), 1, new Scratch());
        times = new TimeParser(site);
        intervals = to instanceof IntervalType ? new IntervalParser(site) : null;
    }

    /// The value as a vector holds it, valid until the next call, or null if the text is none. May narrow `text`.
    public @Nullable Int128 read(Text text) {
        Int128 value = to instanceof DecimalType
                ? NumberParsing.toDecimal(row, conversion, text)
                : row.decimal().setLong(readLong(text));
        long[] failures = row.nulls();
        if (failures == null || failures[0] == 0) {
            return value;
        }
        failures[0] = 0;
        return null;
    }

    private long readLong(Text text) {
        if (to.isIntegral()) {
            return NumberParsing.toInteger(row, conversion, text);
        } else if (to.isFloating()) {
            return Double.doubleToRawLongBits(NumberParsing.toFloating(row, conversion, text));
        } else if (intervals != null) {
            return IntervalParser.toInterval(row, intervals, text);
        }
        return switch (to) {
            case SimpleType.BOOLEAN -> NumberParsing.toBoolean(row, conversion, text);
            case SimpleType.DATE -> TimeParser.toDate(row, times, text);
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> TimeParser.toTimestamp(row, times, text);
            case TimeType _ -> TimeParser.toTime(row, times, text);
            default -> row.returnNull();
        };
    }
}
