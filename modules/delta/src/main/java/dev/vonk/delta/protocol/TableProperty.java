package dev.vonk.delta.protocol;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.RememberingParser;
import dev.vonk.data.Settings;
import dev.vonk.data.SparkSettings;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Metadata;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One of the table properties that begin with `delta.`.
///
/// @param parser throws `IllegalArgumentException` for a value that is not valid
public record TableProperty<T>(String key, String fallback, Function<String, T> parser) {
    public static final String CONSTRAINT = "delta.constraints.";
    public static final String FEATURE = "delta.feature.";

    private static final Map<String, TableProperty<?>> ALL = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private static final Pattern TIME = Pattern.compile(
            "\\G\\s*(\\d{1,9})\\s+(week|day|hour|minute|second|milli(?=second)|micro(?=second))(?:second)?s?");

    public static final TableProperty<Boolean> APPEND_ONLY = flag("appendOnly", false);
    public static final TableProperty<Boolean> CHANGE_DATA_FEED = flag("enableChangeDataFeed", false);
    public static final TableProperty<Boolean> DELETION_VECTORS = flag("enableDeletionVectors", false);
    public static final TableProperty<Boolean> TYPE_WIDENING = flag("enableTypeWidening", false);
    public static final TableProperty<Boolean> ROW_TRACKING = flag("enableRowTracking", false);
    public static final TableProperty<Boolean> ICEBERG_V1 = flag("enableIcebergCompatV1", false);
    public static final TableProperty<Boolean> ICEBERG_V2 = flag("enableIcebergCompatV2", false);
    public static final TableProperty<Boolean> VARIANT_SHREDDING = flag("enableVariantShredding", false);
    public static final TableProperty<Boolean> MANIFESTS = flag("compatibility.symlinkFormatManifest.enabled", false);
    public static final TableProperty<Boolean> IN_COMMIT_TIMESTAMPS = flag("enableInCommitTimestamps", false);
    public static final TableProperty<Long> TIMESTAMPS_SINCE_VERSION =
            number("inCommitTimestampEnablementVersion", 0, 0);
    public static final TableProperty<Long> TIMESTAMPS_SINCE_TIME =
            number("inCommitTimestampEnablementTimestamp", 0, 0);
    public static final TableProperty<Boolean> V_ORDER = flag("parquet.vorder.enabled", true);
    public static final TableProperty<String> CODEC =
            choice("parquet.compression.codec", "snappy", "zstd", "gzip", "lz4", "lz4_raw", "none", "uncompressed");
    public static final TableProperty<Boolean> OPTIMIZE_WRITE = flag("autoOptimize.optimizeWrite", false);
    public static final TableProperty<String> AUTO_COMPACT =
            choice("autoOptimize.autoCompact", "false", "true", "auto", "legacy");
    public static final TableProperty<String> COLUMN_MAPPING = choice("columnMapping.mode", "none", "name", "id");
    public static final TableProperty<Long> MAX_COLUMN_ID = number("columnMapping.maxColumnId", 0, 0);
    public static final TableProperty<String> ISOLATION = choice("isolationLevel", "WriteSerializable", "Serializable");
    public static final TableProperty<Long> CHECKPOINT_INTERVAL = number("checkpointInterval", 10, 1);
    public static final TableProperty<String> CHECKPOINT_POLICY = choice("checkpointPolicy", "classic", "v2");
    public static final TableProperty<Boolean> STATISTICS_AS_JSON = flag("checkpoint.writeStatsAsJson", true);
    public static final TableProperty<Boolean> STATISTICS_AS_STRUCT = flag("checkpoint.writeStatsAsStruct", false);
    public static final TableProperty<Long> INDEXED_COLUMNS = number("dataSkippingNumIndexedCols", 32, -1);
    public static final TableProperty<String> STATISTICS_COLUMNS =
            declare("dataSkippingStatsColumns", "", text -> text);
    public static final TableProperty<Long> STRING_PREFIX = number("dataSkippingStringPrefixLength", 32, 0);
    public static final TableProperty<Boolean> LOG_CLEANUP = flag("enableExpiredLogCleanup", true);
    public static final TableProperty<Duration> LOG_RETENTION = time("logRetentionDuration", "30 days");
    public static final TableProperty<Duration> FILE_RETENTION = time("deletedFileRetentionDuration", "1 week");
    public static final TableProperty<Duration> APP_VERSION_RETENTION =
            time("setTransactionRetentionDuration", "99999 weeks");
    public static final TableProperty<Long> MIN_READER_VERSION = number("minReaderVersion", 1, 1);
    public static final TableProperty<Long> MIN_WRITER_VERSION = number("minWriterVersion", 2, 1);

    // Other programs' tuning, which is kept for them.
    static {
        Stream.of(
                        "randomizeFilePrefixes",
                        "randomPrefixLength",
                        "checkpointRetentionDuration",
                        "sampleRetentionDuration",
                        "autoOptimize",
                        "targetFileSize",
                        "tuneFileSizesForRewrites",
                        "enableFullRetentionRollback",
                        "parquet.format.version")
                .forEach(name -> declare(name, "", text -> text));
    }

    public T of(Metadata metadata) {
        return parse(metadata.properties().getOrDefault(key, fallback));
    }

    public boolean isSet(Metadata metadata) {
        return metadata.properties().containsKey(key);
    }

    /// Checks properties that a user gave, and spells their keys as Delta does.
    public static Map<String, String> validate(Map<String, String> given, Settings settings) {
        Map<String, String> valid = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            String lowered = key.toLowerCase(Locale.ROOT);
            TableProperty<?> known = ALL.get(key);
            if (known != null) {
                var _ = known.parse(value);
            } else if (lowered.startsWith("delta.universalformat.")) {
                throw VonkException.unsupported("Delta UniForm (" + key + ")");
            } else if (lowered.startsWith("delta.")
                    && !lowered.startsWith(FEATURE)
                    && !lowered.startsWith(CONSTRAINT)
                    && !SparkSettings.isOn(settings, "spark.databricks.delta.allowArbitraryProperties.enabled")) {
                throw analysis(
                        "DELTA_UNKNOWN_CONFIGURATION",
                        "Delta has no table property " + key + "."
                                + Suggestions.didYouMean(key, List.copyOf(ALL.keySet())));
            }
            valid.put(spelt(key), value);
        });
        return valid;
    }

    public static String spelt(String key) {
        TableProperty<?> known = ALL.get(key);
        String lowered = key.toLowerCase(Locale.ROOT);
        return known != null
                ? known.key
                : lowered.startsWith(FEATURE) || lowered.startsWith(CONSTRAINT) ? lowered : key;
    }

    /// What the session says that new tables get.
    public static Map<String, String> defaults(Settings settings) {
        String prefix = "spark.databricks.delta.properties.defaults.";
        Map<String, String> defaults = new HashMap<>();
        settings.values().forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                defaults.put("delta." + key.substring(prefix.length()), value);
            }
        });
        return validate(defaults, settings);
    }

    private T parse(String value) {
        try {
            return parser.apply(value.strip());
        } catch (IllegalArgumentException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_CONF_VALUE.TYPE_MISMATCH",
                    "'" + value + "' is not a valid value for the table property " + key + ": " + e.getMessage() + ".",
                    e);
        }
    }

    private static <T> TableProperty<T> declare(String name, String fallback, Function<String, T> parser) {
        TableProperty<T> property = new TableProperty<>("delta." + name, fallback, new RememberingParser<>(parser));
        ALL.put(property.key, property);
        return property;
    }

    private static TableProperty<Boolean> flag(String name, boolean fallback) {
        return declare(
                name,
                String.valueOf(fallback),
                text -> oneOf(text, "true", "false").equals("true"));
    }

    /// The first word is the default.
    private static TableProperty<String> choice(String name, String... words) {
        return declare(name, words[0], text -> oneOf(text, words));
    }

    private static String oneOf(String text, String... words) {
        return Stream.of(words)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("expected " + String.join(" or ", words)));
    }

    private static TableProperty<Long> number(String name, long fallback, long least) {
        return declare(name, String.valueOf(fallback), text -> {
            if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < least) {
                throw new IllegalArgumentException("expected a whole number of at least " + least);
            }
            return Long.valueOf(text);
        });
    }

    private static TableProperty<Duration> time(String name, String fallback) {
        return declare(name, fallback, text -> {
            String amounts = text.toLowerCase(Locale.ROOT).replaceFirst("^interval", "");
            Duration total = Duration.ZERO;
            int end = 0;
            for (Matcher part = TIME.matcher(amounts); part.find(); end = part.end()) {
                total = total.plus(ChronoUnit.valueOf(part.group(2).toUpperCase(Locale.ROOT) + "S")
                        .getDuration()
                        .multipliedBy(Long.parseLong(part.group(1))));
            }
            if (end == 0 || end < amounts.length()) {
                throw new IllegalArgumentException("expected weeks or less, such as 'interval 7 days'");
            }
            return total;
        });
    }
}
