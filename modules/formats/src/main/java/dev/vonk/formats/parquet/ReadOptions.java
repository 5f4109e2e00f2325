package dev.vonk.formats.parquet;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.functions.datetime.HybridCalendar.Rebase;
import java.util.Map;
import java.util.TreeMap;

/// The options and settings that decide what a file's values mean.
///
/// @param structsOfMissingAreNull whether a struct is null if the file has none of the members that are read
/// @param dates what to do with ancient dates and timestamps in files that do not say which calendar they use
/// @param int96 the same for INT96 timestamps
/// @param timeZone the zone of legacy timestamps in files that name none
public record ReadOptions(
        boolean caseSensitive,
        Matching matching,
        boolean binaryAsString,
        boolean nanosAsLong,
        boolean inferTimestampNtz,
        boolean structsOfMissingAreNull,
        Rebase dates,
        Rebase int96,
        String timeZone) {
    /// For values that Vonk reads for its own use, which no setting should change.
    public static final ReadOptions LITERAL = new ReadOptions(
            true, Matching.BY_NAME, false, false, true, false, Rebase.CORRECTED, Rebase.CORRECTED, "UTC");

    /// How a field that has an id finds its column. One that has none goes by its name.
    public enum Matching {
        BY_NAME,
        BY_ID,
        /// As [#BY_ID], and a file with no ids at all reads as nulls instead of failing.
        BY_ID_OR_NULL
    }

    static ReadOptions of(Map<String, String> given, Settings settings) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        return new ReadOptions(
                settings.get(Setting.CASE_SENSITIVE),
                matching(new FileOptions(given, settings)),
                settings.get(Setting.PARQUET_BINARY_AS_STRING),
                settings.get(Setting.PARQUET_NANOS_AS_LONG),
                settings.get(Setting.PARQUET_INFER_NTZ),
                settings.get(Setting.STRUCTS_OF_MISSING_ARE_NULL),
                rebase("datetimeRebaseMode", options, settings.get(Setting.PARQUET_DATETIME_REBASE)),
                rebase("int96RebaseMode", options, settings.get(Setting.PARQUET_INT96_REBASE)),
                settings.get(Setting.TIME_ZONE).getId());
    }

    private static Matching matching(FileOptions options) {
        if (!options.flag(false, "parquet.fieldId.read.enabled", Setting.PARQUET_READ_FIELD_IDS.key())) {
            return Matching.BY_NAME;
        }
        return options.flag(false, "spark.sql.parquet.fieldId.read.ignoreMissing")
                ? Matching.BY_ID_OR_NULL
                : Matching.BY_ID;
    }

    private static Rebase rebase(String option, Map<String, String> options, String fallback) {
        return Rebase.named(options.getOrDefault(option, fallback), option);
    }
}
