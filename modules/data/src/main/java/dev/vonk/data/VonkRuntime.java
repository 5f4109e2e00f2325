package dev.vonk.data;

import static java.util.Map.entry;

import dev.vonk.data.error.VonkException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// A named set of behaviours and default packages. Users rely on a released runtime to keep its results, so a
/// change of behaviour needs a new one.
///
/// @param spark the release whose behaviour it has
/// @param tableFormat for tables and writes that name none
public record VonkRuntime(String name, Release spark, String tableFormat, Pins pins) {
    public static final List<VonkRuntime> ALL = List.of(
            new VonkRuntime("1.0", Release.SPARK_3_5, "parquet", Pins.FIRST),
            new VonkRuntime("1.1", Release.SPARK_3_5, "delta", Pins.FIRST),
            new VonkRuntime("2.0", Release.SPARK_4_1, "delta", Pins.SECOND));
    public static final VonkRuntime DEFAULT = named(Setting.RUNTIME.fallback());
    public static final String UNSUPPORTED_SETTING = "UNSUPPORTED_FEATURE.SETTING_IN_RUNTIME";

    /// The names that Spark 3.5 also takes, and that 4.0 removed.
    private static final Map<String, String> OLD_NAMES = Map.of(
            "spark.sql.legacy.parquet.int96RebaseModeInRead", "spark.sql.parquet.int96RebaseModeInRead",
            "spark.sql.legacy.parquet.int96RebaseModeInWrite", "spark.sql.parquet.int96RebaseModeInWrite",
            "spark.sql.legacy.parquet.datetimeRebaseModeInRead", "spark.sql.parquet.datetimeRebaseModeInRead",
            "spark.sql.legacy.parquet.datetimeRebaseModeInWrite", "spark.sql.parquet.datetimeRebaseModeInWrite",
            "spark.sql.legacy.avro.datetimeRebaseModeInRead", "spark.sql.avro.datetimeRebaseModeInRead",
            "spark.sql.legacy.avro.datetimeRebaseModeInWrite", "spark.sql.avro.datetimeRebaseModeInWrite");

    /// Settings that change results, for features that Spark 3.5 does not have.
    private static final Set<String> SINCE_SPARK_4 = Set.of(
            "spark.sql.binaryOutputStyle",
            "spark.sql.cteRecursionLevelLimit",
            "spark.sql.cteRecursionRowLimit",
            "spark.sql.execution.pandas.inferPandasDictAsMap",
            "spark.sql.scripting.enabled",
            "spark.sql.timeType.enabled",
            "spark.sql.variant.allowDuplicateKeys");

    /// @param defaults those that differ from the engine's own, which are Spark 4.1's
    public record Release(String version, Map<String, String> defaults) {
        public static final Release SPARK_4_1 = new Release(SparkSettings.VERSION, Map.of());
        public static final Release SPARK_3_5 = new Release(
                "3.5.7",
                Map.ofEntries(
                        entry("spark.sql.ansi.enabled", "false"),
                        entry("spark.sql.avro.datetimeRebaseModeInRead", "EXCEPTION"),
                        entry("spark.sql.avro.datetimeRebaseModeInWrite", "EXCEPTION"),
                        entry("spark.sql.execution.pandas.convertToArrowArraySafely", "false"),
                        entry("spark.sql.execution.pyspark.binaryAsBytes", "false"),
                        entry("spark.sql.json.enableExactStringParsing", "false"),
                        entry("spark.sql.legacy.bangEqualsNot", "true"),
                        entry("spark.sql.legacy.codingErrorAction", "true"),
                        entry("spark.sql.legacy.consecutiveStringLiterals.enabled", "true"),
                        entry("spark.sql.legacy.ctePrecedencePolicy", "EXCEPTION"),
                        entry("spark.sql.legacy.decimal.retainFractionDigitsOnTruncate", "true"),
                        entry("spark.sql.legacy.disableMapKeyNormalization", "true"),
                        entry("spark.sql.legacy.duplicateBetweenInput", "true"),
                        entry("spark.sql.legacy.javaCharsets", "true"),
                        entry("spark.sql.legacy.nullInEmptyListBehavior", "true"),
                        entry("spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing", "true"),
                        entry("spark.sql.legacy.postgres.datetimeMapping.enabled", "true"),
                        entry("spark.sql.legacy.timeParserPolicy", "EXCEPTION"),
                        entry("spark.sql.legacy.truncateForEmptyRegexSplit", "true"),
                        entry("spark.sql.legacy.viewSchemaCompensation", "false"),
                        entry(
                                "spark.sql.optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled",
                                "true"),
                        entry("spark.sql.orc.compression.codec", "snappy"),
                        entry("spark.sql.parquet.datetimeRebaseModeInRead", "EXCEPTION"),
                        entry("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION"),
                        entry("spark.sql.parquet.int96RebaseModeInRead", "EXCEPTION"),
                        entry("spark.sql.parquet.int96RebaseModeInWrite", "EXCEPTION"),
                        entry("spark.sql.pyspark.legacy.inferMapTypeFromFirstPair.enabled", "true"),
                        entry("spark.vonk.legacy.wrapTimestampCasts", "true")));
    }

    /// The versions of the default packages. All runtimes have Spark 4's clients, as 3.5's send a token only over
    /// TLS. The server decides the behaviour.
    ///
    /// @param numpy1 whether Python gets NumPy 1 and its contemporaries, where there are builds of them
    /// @param connectClient Maven coordinates, like `postgresqlDriver`
    /// @param rArrow a version
    public record Pins(boolean numpy1, String connectClient, String postgresqlDriver, String rArrow) {
        static final Pins FIRST = of(true);
        static final Pins SECOND = of(false);

        private static Pins of(boolean numpy1) {
            return new Pins(
                    numpy1,
                    "org.apache.spark:spark-connect-client-jvm_2.13:4.3.0",
                    "org.postgresql:postgresql:42.7.15",
                    "25.0.0");
        }

        /// As `name==version`, for Python 3.`minor`.
        public List<String> python(int minor) {
            boolean old = numpy1 && minor <= 12;
            return List.of(
                    "pyspark-client==4.1.2",
                    "pandas==" + (old ? "2.2.3" : "2.3.3"),
                    "pyarrow==" + (old ? "17.0.0" : minor == 10 ? "22.0.0" : "27.0.0"),
                    "numpy==" + (old ? "1.26.4" : minor == 10 ? "2.2.6" : "2.4.6"),
                    "delta-spark==4.4.1");
        }
    }

    public static VonkRuntime named(String name) {
        for (VonkRuntime runtime : ALL) {
            if (runtime.name.equals(name.strip())) {
                return runtime;
            }
        }
        throw new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "RUNTIME_NOT_FOUND",
                "There is no runtime '" + name + "'. This Vonk has "
                        + String.join(", ", ALL.stream().map(VonkRuntime::name).toList()) + ".");
    }

    public boolean isSpark3() {
        return spark.version.startsWith("3.");
    }

    /// The runtime's own default for a setting, if it has one.
    public Optional<String> preset(String key) {
        if (key.equals(Setting.DEFAULT_FORMAT.key())) {
            return Optional.of(tableFormat).filter(format -> !format.equals(Setting.DEFAULT_FORMAT.fallback()));
        }
        return Optional.ofNullable(spark.defaults.get(key));
    }

    /// The name that the engine knows a setting by.
    public String engineName(String key) {
        return isSpark3() ? OLD_NAMES.getOrDefault(key, key) : key;
    }

    void requireSupported(String key, String value) {
        String reason = null;
        if (isSpark3()) {
            reason = SINCE_SPARK_4.contains(key) ? "which came with Spark 4" : null;
        } else if (OLD_NAMES.containsKey(key)) {
            reason = "which Spark 4 calls " + OLD_NAMES.get(key);
        } else if (key.equals(Setting.PARQUET_CODEC.key()) && value.strip().equalsIgnoreCase("lz4raw")) {
            reason = "whose value Spark 4 spells lz4_raw";
        }
        if (reason != null) {
            throw VonkException.analysis(
                    UNSUPPORTED_SETTING,
                    "Runtime " + name + " does not support the setting " + key + ", " + reason + ".");
        }
    }
}
