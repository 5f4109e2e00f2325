package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.regex.Pattern;

/// A setting that the engine reads. `parser` throws for a value that is not valid.
public record Setting<T>(String key, String fallback, Function<String, T> parser) {
    private static final Map<String, Setting<?>> ALL = new LinkedHashMap<>();

    /// The runtime, which gives the defaults of the other settings, and is fixed when a session starts.
    public static final Setting<String> RUNTIME =
            declare("spark.vonk.runtime", "2.0", name -> VonkRuntime.named(name).name());
    /// Off, nothing is done that goes beyond Spark and Delta: no cache, V-Order, optimized write or extra rule.
    public static final Setting<Boolean> ENHANCEMENTS = flag("spark.vonk.enhancements", true);
    /// Off, Python runs with the packages that it has, and the runtime's are never installed.
    public static final Setting<Boolean> DEFAULT_PYTHON_PACKAGES = flag("spark.vonk.python.defaultPackages", true);

    public static final Setting<Boolean> ANSI = flag("spark.sql.ansi.enabled", true);
    public static final Setting<Boolean> SUBSTITUTE_SETTINGS = flag("spark.sql.variable.substitute", true);
    public static final Setting<Boolean> KEEPS_DECIMAL_SCALE =
            declare("spark.sql.decimalOperations.allowPrecisionLoss", "true", text -> !SettingValues.flag(text));
    public static final Setting<Boolean> CASE_SENSITIVE = flag("spark.sql.caseSensitive", false);
    public static final Setting<ZoneId> TIME_ZONE =
            declare("spark.sql.session.timeZone", TimeZone.getDefault().getID(), ZoneNames::parse);
    /// What the word TIMESTAMP means.
    public static final Setting<SimpleType> TIMESTAMP_TYPE =
            declare("spark.sql.timestampType", "TIMESTAMP_LTZ", name -> switch (name.strip()
                    .toUpperCase(Locale.ROOT)) {
                case "TIMESTAMP_LTZ" -> SimpleType.TIMESTAMP;
                case "TIMESTAMP_NTZ" -> SimpleType.TIMESTAMP_NTZ;
                default -> throw new IllegalArgumentException("expected TIMESTAMP_LTZ or TIMESTAMP_NTZ");
            });

    public static final Setting<TimeParserPolicy> TIME_PARSER_POLICY = declare(
            "spark.sql.legacy.timeParserPolicy",
            "CORRECTED",
            name -> TimeParserPolicy.valueOf(name.strip().toUpperCase(Locale.ROOT)));

    public static final Setting<Boolean> REFUSES_HIDDEN_CTES =
            declare("spark.sql.legacy.ctePrecedencePolicy", "CORRECTED", name -> switch (name.strip()
                    .toUpperCase(Locale.ROOT)) {
                case "CORRECTED" -> false;
                case "EXCEPTION" -> true;
                case "LEGACY" ->
                    throw VonkException.unsupported("the setting spark.sql.legacy.ctePrecedencePolicy=LEGACY");
                default -> throw new IllegalArgumentException("expected CORRECTED or EXCEPTION");
            });
    public static final Setting<Boolean> COUNT_OF_NOTHING = flag("spark.sql.legacy.allowParameterlessCount", false);
    public static final Setting<Boolean> COUNT_OF_QUALIFIED_STAR =
            flag("spark.sql.legacy.allowStarWithSingleTableIdentifierInCount", false);
    public static final Setting<Boolean> BANG_IS_NOT = flag("spark.sql.legacy.bangEqualsNot", false);
    /// On, BETWEEN is written out as two comparisons, and its column is named so.
    public static final Setting<Boolean> BETWEEN_AS_COMPARISONS = flag("spark.sql.legacy.duplicateBetweenInput", false);
    public static final Setting<Boolean> COMMON_DECIMALS_KEEP_SCALE =
            flag("spark.sql.legacy.decimal.retainFractionDigitsOnTruncate", false);
    public static final Setting<Boolean> MAP_KEYS_KEEP_SIGN =
            flag("spark.sql.legacy.disableMapKeyNormalization", false);
    public static final Setting<Boolean> SPLIT_DROPS_REST = flag("spark.sql.legacy.truncateForEmptyRegexSplit", false);
    public static final Setting<Boolean> VIEWS_CAST_COLUMNS = flag("spark.sql.legacy.viewSchemaCompensation", true);
    public static final Setting<Boolean> JSON_KEEPS_SOURCE = flag("spark.sql.json.enableExactStringParsing", true);
    public static final Setting<Boolean> STRUCTS_OF_MISSING_ARE_NULL =
            flag("spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing", false);
    public static final Setting<Boolean> POSTGRES_WITHOUT_ZONES =
            flag("spark.sql.legacy.postgres.datetimeMapping.enabled", false);
    /// On, and with ANSI off, a timestamp too large for an integer type wraps around as in Spark 3.5.
    public static final Setting<Boolean> TIMESTAMP_CASTS_WRAP = flag("spark.vonk.legacy.wrapTimestampCasts", false);

    public static final Setting<Boolean> LAST_MAP_KEY_WINS =
            declare("spark.sql.mapKeyDedupPolicy", "EXCEPTION", name -> switch (name.strip()
                    .toUpperCase(Locale.ROOT)) {
                case "EXCEPTION" -> false;
                case "LAST_WIN" -> true;
                default -> throw new IllegalArgumentException("expected EXCEPTION or LAST_WIN");
            });
    public static final Setting<Boolean> INSERTS_BEFORE_NEGATIVE_INDEX =
            flag("spark.sql.legacy.negativeIndexInArrayInsert", false);
    /// On, `'a''b'` is two strings in a row, and not one with a quote in it.
    public static final Setting<Boolean> CONSECUTIVE_STRINGS =
            flag("spark.sql.legacy.consecutiveStringLiterals.enabled", false);

    public static final Setting<BinaryStyle> BINARY_STYLE =
            declare("spark.sql.binaryOutputStyle", "", BinaryStyle::named);
    public static final Setting<Boolean> CONCAT_BINARY_AS_STRING =
            flag("spark.sql.function.concatBinaryAsString", false);
    public static final Setting<Boolean> ELT_AS_STRING = flag("spark.sql.function.eltOutputAsString", false);
    public static final Setting<Boolean> JAVA_CHARSETS = flag("spark.sql.legacy.javaCharsets", false);
    public static final Setting<Boolean> REPLACE_CODING_ERRORS = flag("spark.sql.legacy.codingErrorAction", false);

    public static final Setting<Integer> SHUFFLE_PARTITIONS = count("spark.sql.shuffle.partitions", 200);
    public static final Setting<Integer> PARALLELISM =
            count("spark.default.parallelism", Runtime.getRuntime().availableProcessors());
    /// How often one task of an RDD may fail before its job does.
    public static final Setting<Integer> MOST_TASK_FAILURES = count("spark.task.maxFailures", 4);

    public static final Setting<String> DEFAULT_FORMAT = text("spark.sql.sources.default", "delta");
    public static final Setting<String> WAREHOUSE = text("spark.sql.warehouse.dir", "spark-warehouse");
    public static final Setting<StorePolicy> STORE_POLICY = declare(
            "spark.sql.storeAssignmentPolicy",
            "ANSI",
            value -> StorePolicy.valueOf(value.strip().toUpperCase(Locale.ROOT)));
    public static final Setting<Boolean> REGEX_COLUMN_NAMES = flag("spark.sql.parser.quotedRegexColumnNames", false);
    public static final Setting<Boolean> DOUBLE_QUOTED_NAMES = flag("spark.sql.ansi.doubleQuotedIdentifiers", false);
    public static final Setting<Boolean> GROUP_BY_ALIASES = flag("spark.sql.groupByAliases", true);
    public static final Setting<Boolean> GROUP_BY_POSITIONS = flag("spark.sql.groupByOrdinal", true);
    public static final Setting<Boolean> ORDER_BY_POSITIONS = flag("spark.sql.orderByOrdinal", true);
    public static final Setting<Boolean> HAVING_AS_WHERE =
            flag("spark.sql.legacy.parser.havingWithoutGroupByAsWhere", false);
    public static final Setting<Boolean> SET_OPERATIONS_IN_TURN =
            flag("spark.sql.legacy.setopsPrecedence.enabled", false);
    public static final Setting<Boolean> EXISTS_DROPS_EMPTY_GROUPS =
            flag("spark.sql.optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled", false);
    public static final Setting<Boolean> CONSTANT_KEYS_KEEP_EMPTY_GROUP =
            flag("spark.sql.optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled", false);
    /// Unless it is set, the opposite of [#ANSI].
    public static final Setting<Boolean> NULL_IN_NOTHING_IS_NULL =
            flag("spark.sql.legacy.nullInEmptyListBehavior", false);
    public static final Setting<Boolean> IN_SUBQUERIES_JOIN_IN_CONDITIONS =
            flag("spark.sql.optimizer.optimizeUncorrelatedInSubqueriesInJoinCondition.enabled", true);
    public static final Setting<Integer> PIVOT_VALUES = count("spark.sql.pivotMaxValues", 10_000);

    /// For this limit and the next, -1 is none.
    public static final Setting<Integer> RECURSION_LEVELS =
            declare("spark.sql.cteRecursionLevelLimit", "100", SettingValues::integer);

    public static final Setting<Integer> RECURSION_ROWS =
            declare("spark.sql.cteRecursionRowLimit", "1000000", SettingValues::integer);

    public static final Setting<Boolean> IGNORE_MISSING_FILES = flag("spark.sql.files.ignoreMissingFiles", false);
    public static final Setting<Boolean> IGNORE_CORRUPT_FILES = flag("spark.sql.files.ignoreCorruptFiles", false);
    public static final Setting<Long> FILE_PARTITION_BYTES = bytes("spark.sql.files.maxPartitionBytes", 128 << 20);
    public static final Setting<Long> FILE_OPEN_COST = bytes("spark.sql.files.openCostInBytes", 4 << 20);

    public static final Setting<String> PARQUET_CODEC = text("spark.sql.parquet.compression.codec", "snappy");
    public static final Setting<Boolean> PARQUET_BINARY_AS_STRING = flag("spark.sql.parquet.binaryAsString", false);
    public static final Setting<Boolean> PARQUET_NANOS_AS_LONG = flag("spark.sql.legacy.parquet.nanosAsLong", false);
    public static final Setting<Boolean> PARQUET_INFER_NTZ = flag("spark.sql.parquet.inferTimestampNTZ.enabled", true);
    public static final Setting<Boolean> PARQUET_LEGACY_LAYOUT = flag("spark.sql.parquet.writeLegacyFormat", false);
    public static final Setting<String> PARQUET_TIMESTAMP_TYPE =
            text("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    public static final Setting<String> PARQUET_DATETIME_WRITE_REBASE =
            text("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    public static final Setting<String> PARQUET_INT96_WRITE_REBASE =
            text("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
    public static final Setting<Boolean> PARQUET_V_ORDER = flag("spark.sql.parquet.vorder.default", false);
    public static final Setting<Boolean> PARQUET_READ_FIELD_IDS = flag("spark.sql.parquet.fieldId.read.enabled", false);
    public static final Setting<String> PARQUET_DATETIME_REBASE =
            text("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
    public static final Setting<String> PARQUET_INT96_REBASE =
            text("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");

    public static final Setting<Boolean> ADAPTIVE = flag("spark.sql.adaptive.enabled", true);
    public static final Setting<Boolean> COALESCES_PARTITIONS =
            flag("spark.sql.adaptive.coalescePartitions.enabled", true);
    public static final Setting<Long> ADVISORY_PARTITION_BYTES =
            bytes("spark.sql.adaptive.advisoryPartitionSizeInBytes", 64 << 20);
    public static final Setting<Long> LEAST_PARTITION_BYTES =
            bytes("spark.sql.adaptive.coalescePartitions.minPartitionSize", 1 << 20);
    public static final Setting<Boolean> PARALLELISM_FIRST =
            flag("spark.sql.adaptive.coalescePartitions.parallelismFirst", true);
    public static final Setting<Integer> FEWEST_PARTITIONS =
            count("spark.sql.adaptive.coalescePartitions.minPartitionNum", 1);
    public static final Setting<Integer> INITIAL_PARTITIONS =
            count("spark.sql.adaptive.coalescePartitions.initialPartitionNum", 200);
    public static final Setting<Boolean> SPLITS_SKEWED_JOINS = flag("spark.sql.adaptive.skewJoin.enabled", true);
    public static final Setting<Double> SKEW_FACTOR =
            declare("spark.sql.adaptive.skewJoin.skewedPartitionFactor", "5.0", Double::valueOf);
    public static final Setting<Long> SKEW_BYTES =
            bytes("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", 256 << 20);
    public static final Setting<Boolean> SPLITS_SKEW_IN_REBALANCE =
            flag("spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled", true);
    public static final Setting<Long> MEASURED_BROADCAST_BYTES =
            bytes("spark.sql.adaptive.autoBroadcastJoinThreshold", 10 << 20);
    public static final Setting<Long> BROADCAST_BYTES = bytes("spark.sql.autoBroadcastJoinThreshold", 10 << 20);
    public static final Setting<Boolean> PREFERS_MERGE_JOIN = flag("spark.sql.join.preferSortMergeJoin", true);
    public static final Setting<Boolean> PRUNES_PARTITIONS_BY_JOINS =
            flag("spark.sql.optimizer.dynamicPartitionPruning.enabled", true);
    /// The name of a join hint, which then holds for every join that has none of its own.
    public static final Setting<String> JOIN_STRATEGY = declare("spark.vonk.join.strategy", "AUTO", text -> {
        String name = text.strip().toUpperCase(Locale.ROOT);
        if (!name.matches("AUTO|BROADCAST|MERGE|SHUFFLE_HASH|SHUFFLE_REPLICATE_NL")) {
            throw new IllegalArgumentException("expected AUTO, BROADCAST, MERGE, SHUFFLE_HASH or SHUFFLE_REPLICATE_NL");
        }
        return name;
    });

    /// The most rows in a batch. The default keeps a batch's vectors in the L2 cache.
    public static final Setting<Integer> BATCH_SIZE = count("spark.vonk.batchSize", 2048);
    /// Off, no data of files is kept from one read to the next.
    public static final Setting<Boolean> CACHE = flag("spark.vonk.cache.enabled", true);
    /// Where ranges of remote files are kept. If it is empty, in the user's cache folder.
    public static final Setting<String> CACHE_FOLDER = text("spark.vonk.cache.directory", "");

    /// The most that ranges of remote files take on disk.
    public static final Setting<Long> CACHE_DISK_SIZE = bytes("spark.vonk.cache.diskSize", 10L << 30);
    /// Off, only the rewrites that execution cannot do without are made.
    public static final Setting<Boolean> OPTIMIZER = flag("spark.vonk.optimizer.enabled", true);
    public static final Setting<String> EXCLUDED_RULES = text("spark.sql.optimizer.excludedRules", "");
    /// On, jobs run as on a cluster: tasks are serialised, joins partition both sides, and every block goes to
    /// disk.
    public static final Setting<Boolean> EXCHANGES_ON_DISK = flag("spark.vonk.exchange.forceDisk", false);

    /// Has a client's query or table keep the temporary views that it found when its schema was first asked for.
    public static final Setting<Boolean> KEEPS_VIEWS = flag("spark.vonk.connect.keepViews", false);

    /// To how many executors a join's table must go if it is broadcast. A cluster sets its own default.
    public static final Setting<Integer> EXECUTORS = count("spark.vonk.cluster.executors", 1);

    /// The most that a side of a join may hold and be broadcast to executors. A cluster sets its own default.
    public static final Setting<Long> LARGEST_BROADCAST = bytes("spark.vonk.cluster.largestBroadcast", 1 << 30);

    /// Whether one of Spark's tasks may run several of ours.
    public static final Setting<Boolean> BUNDLES_TASKS = flag("spark.vonk.cluster.bundleTasks", true);

    /// How long to wait for a cluster's first executor.
    public static final Setting<Duration> CLUSTER_START = time("spark.vonk.cluster.startTimeout", "5m");

    /// On, every operator that can spill does, however much memory is free.
    public static final Setting<Boolean> FORCE_SPILL = flag("spark.vonk.memory.forceSpill", false);
    /// Folders for temporary files, with commas between them.
    public static final Setting<String> LOCAL_FOLDERS = text(
            "spark.local.dir", System.getenv().getOrDefault("SPARK_LOCAL_DIRS", System.getProperty("java.io.tmpdir")));
    public static final Setting<String> PYTHON_PROGRAM = text("spark.sql.execution.pyspark.python", "");
    public static final Setting<Integer> ARROW_BATCH_ROWS =
            declare("spark.sql.execution.arrow.maxRecordsPerBatch", "10000", SettingValues::integer);
    public static final Setting<Boolean> KILLS_IDLE_UDF =
            flag("spark.sql.execution.pyspark.udf.killOnIdleTimeout", false);
    public static final Setting<Long> UDF_IDLE_SECONDS = seconds("spark.sql.execution.pyspark.udf.idleTimeoutSeconds");
    /// This and the next count where those above are not set.
    public static final Setting<Boolean> KILLS_IDLE_PYTHON = flag("spark.python.worker.killOnIdleTimeout", false);
    public static final Setting<Long> PYTHON_IDLE_SECONDS = seconds("spark.python.worker.idleTimeoutSeconds");
    /// How long a Python worker may neither answer nor compute before it counts as hung.
    public static final Setting<Duration> PYTHON_STALL = time("spark.vonk.python.stallTimeout", "1h");
    /// The Rscript that R workers run. The R package sets it to its own.
    public static final Setting<String> R_PROGRAM = text("spark.r.command", "Rscript");
    /// The `R_LIBS` of R workers. The R package sets it to its own.
    public static final Setting<String> R_LIBRARIES = text("spark.vonk.r.libraryPath", "");

    /// How long a Connect session may be idle. The server reads this, and the next, when it starts.
    public static final Setting<Duration> SESSION_TIMEOUT =
            time("spark.connect.session.manager.defaultSessionTimeout", "60m");
    /// How long a query goes on after its client's stream has broken.
    public static final Setting<Duration> DETACHED_TIMEOUT =
            time("spark.connect.execute.manager.detachedTimeout", "5m");

    /// Between the progress messages of a Connect operation, in milliseconds. With 0 there are none.
    public static final Setting<Long> PROGRESS_INTERVAL =
            declare("spark.connect.progress.reportInterval", "2s", SettingValues::milliseconds);

    /// This and the next four are read when the process starts.
    public static final Setting<Boolean> WEB_UI = flag("spark.ui.enabled", true);

    public static final Setting<Integer> WEB_UI_PORT = declare("spark.ui.port", "4040", SettingValues::integer);
    public static final Setting<Boolean> EVENT_LOG = flag("spark.eventLog.enabled", true);
    /// If it is empty, a folder among the user's state.
    public static final Setting<String> EVENT_LOG_FOLDER = text("spark.eventLog.dir", "");
    /// The most that one run's event log takes.
    public static final Setting<Long> EVENT_LOG_SIZE = bytes("spark.vonk.eventLog.maxSize", 16 << 20);
    /// Further settings to hide in the web UI and the event log, by key or value.
    public static final Setting<Pattern> SECRET_SETTINGS = declare("spark.redaction.regex", "", Pattern::compile);
    /// Further text to hide there.
    public static final Setting<Pattern> SECRET_TEXT =
            declare("spark.sql.redaction.string.regex", "", Pattern::compile);

    /// What becomes of text that only Spark 2's datetime patterns read: it is invalid, read so, or an error.
    public enum TimeParserPolicy {
        CORRECTED,
        LEGACY,
        EXCEPTION
    }

    /// Which casts an INSERT makes unasked: the sensible ones, any that CAST allows, or only those that lose
    /// nothing.
    public enum StorePolicy {
        ANSI,
        LEGACY,
        STRICT
    }

    public static List<Setting<?>> all() {
        return List.copyOf(ALL.values());
    }

    public static Optional<Setting<?>> named(String key) {
        return Optional.ofNullable(ALL.get(key));
    }

    private static <T> Setting<T> declare(String key, String fallback, Function<String, T> parser) {
        Setting<T> setting = new Setting<>(key, fallback, new RememberingParser<>(parser));
        ALL.put(key, setting);
        return setting;
    }

    private static Setting<String> text(String key, String fallback) {
        return declare(key, fallback, value -> value);
    }

    private static Setting<Boolean> flag(String key, boolean fallback) {
        return declare(key, String.valueOf(fallback), SettingValues::flag);
    }

    private static Setting<Duration> time(String key, String fallback) {
        return declare(key, fallback, SettingValues::time);
    }

    private static Setting<Long> seconds(String key) {
        return declare(key, "0", SettingValues::seconds);
    }

    private static Setting<Long> bytes(String key, long fallback) {
        return declare(key, fallback + "b", SettingValues::bytes);
    }

    private static Setting<Integer> count(String key, int fallback) {
        return declare(key, String.valueOf(fallback), SettingValues::count);
    }
}
