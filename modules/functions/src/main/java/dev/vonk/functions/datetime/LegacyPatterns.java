package dev.vonk.functions.datetime;

import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.text.SimpleDateFormat;
import java.util.Locale;

/// The functions that take a pattern, under `spark.sql.legacy.timeParserPolicy=LEGACY`.
final class LegacyPatterns {
    private final LastRead<LegacyFormat> formats;

    LegacyPatterns(Site site) {
        Zone zone = Zone.of(site);
        formats = new LastRead<>(site, 1, pattern -> new LegacyFormat(pattern, zone, Locale.US, false));
    }

    static SimpleDateFormat format(String pattern) {
        return LegacyFormat.compile(pattern, Locale.US);
    }

    @Scalar(
            names = "legacy_date_format",
            types = "timestamp, string -> string",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static void print(TextWriter out, LegacyPatterns legacy, long instant, Text pattern) {
        out.append(legacy.formats.of(pattern).print(instant));
    }

    @Scalar(
            names = "legacy_parse_timestamp",
            types = "string, string -> timestamp",
            fails = Fails.UNDER_ANSI,
            readsMode = true,
            internal = true)
    static long parse(Row row, LegacyPatterns legacy, Text text, Text pattern) {
        Long parsed = legacy.formats.of(pattern).parse(text);
        return parsed != null
                ? parsed
                : row.fail(() -> Parsing.unreadable("CANNOT_PARSE_TIMESTAMP", text, pattern, "try_to_timestamp"));
    }
}
