package dev.vonk.functions.datetime;

import dev.vonk.data.ZoneNames;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The time of a query, and the words that stand for times near it.
public final class Now {
    /// No evaluator knows this call: each execution replaces it with its starting time.
    public static final Call INSTANT = new Call(
            "current_timestamp",
            List.of(),
            SimpleType.TIMESTAMP,
            false,
            new Call.Traits(false, false, false),
            Mode.NEUTRAL);

    private static final Map<String, Integer> DAYS_FROM_TODAY = Map.of("yesterday", -1, "today", 0, "tomorrow", 1);

    private Now() {}

    /// What `epoch`, `now`, `today`, `yesterday` or `tomorrow` means as a date or a timestamp, or null for other
    /// text. A zone may follow all but `now`, and changes nothing.
    public static @Nullable Expression named(String text, DataType type, Mode mode) {
        String[] words = text.strip().split("[ \t]+", 2);
        String word = words[0].toLowerCase(Locale.ROOT);
        Integer days = DAYS_FROM_TODAY.get(word);
        if (word.equals("now") && words.length == 1) {
            return Functions.cast(INSTANT, type, mode);
        } else if ((days == null && !word.equals("epoch")) || (words.length == 2 && !ZoneNames.isValid(words[1]))) {
            return null;
        } else if (days == null) {
            return new Literal(type, 0L);
        }
        List<Expression> terms = List.of(Functions.cast(INSTANT, SimpleType.DATE, mode), Constants.integer(days));
        return Functions.cast(Functions.bind("date_add", terms, mode), type, mode);
    }

    @Scalar(
            names = "current_time",
            types = "const int = 6",
            about = "The time of day at which the query started, with a given number of digits in its fraction.",
            example = "current_time(3) >= CAST('0:00' AS TIME(3)) => true")
    static Expression currentTime(Binding call) {
        if (call.constant(0) == null) {
            throw call.mismatch("UNEXPECTED_NULL", "the precision cannot be null");
        } else if (call.constant(0) instanceof Long digits && digits >= 0 && digits <= TimeType.MAX_PRECISION) {
            return call.cast(call.call("time_of_day", INSTANT), new TimeType(digits.intValue()));
        }
        throw call.mismatch("VALUE_OUT_OF_RANGE", "the precision is from 0 to " + TimeType.MAX_PRECISION);
    }

    @Scalar(names = "time_of_day", types = "timestamp -> time", internal = true)
    static long timeOfDay(Clock clock, long instant) {
        return clock.timeOfDay(instant) * 1000;
    }
}
