package dev.vonk.plan.physical;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.SparkSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a session's settings mean for its Python workers.
///
/// @param program the Python to run, or empty for the usual one
/// @param batchRows the most rows that a function gets at once
/// @param idleSeconds how long a worker may stay silent before it is stopped, or 0 for ever
/// @param stallMillis the same for one that does not compute either
/// @param conversions what the worker needs to convert values
/// @param packages the settings that choose its libraries and default packages
/// @param prepared null on the driver
public record PythonSettings(
        String program,
        int batchRows,
        long idleSeconds,
        long stallMillis,
        Map<String, String> conversions,
        Map<String, String> packages,
        @Nullable Prepared prepared) {
    /// What the driver has found and installed, for executors, which do neither.
    ///
    /// @param program the driver's, which serves if the executor has it too
    public record Prepared(String program, List<ShippedFile> packages, List<String> importPath) {}

    public PythonSettings preparedAs(Prepared found) {
        return new PythonSettings(program, batchRows, idleSeconds, stallMillis, conversions, packages, found);
    }

    public static PythonSettings of(Settings settings) {
        int rows = settings.get(Setting.ARROW_BATCH_ROWS);
        return new PythonSettings(
                settings.get(Setting.PYTHON_PROGRAM),
                rows > 0 ? rows : Integer.MAX_VALUE,
                either(settings, Setting.KILLS_IDLE_UDF, Setting.KILLS_IDLE_PYTHON)
                        ? either(settings, Setting.UDF_IDLE_SECONDS, Setting.PYTHON_IDLE_SECONDS)
                        : 0,
                settings.get(Setting.PYTHON_STALL).toMillis(),
                Map.of(
                        "zone", settings.get(Setting.TIME_ZONE).getId(),
                        "safe", flag(settings, "spark.sql.execution.pandas.convertToArrowArraySafely"),
                        "bytes", flag(settings, "spark.sql.execution.pyspark.binaryAsBytes")),
                packages(settings),
                null);
    }

    /// R spends long on each batch, and its functions see whole partitions and groups, whatever the batches.
    public static PythonSettings forR(Settings settings) {
        return new PythonSettings(
                settings.get(Setting.R_PROGRAM),
                settings.isExplicit(Setting.ARROW_BATCH_ROWS) ? of(settings).batchRows : 1 << 17,
                0,
                settings.get(Setting.PYTHON_STALL).toMillis(),
                Map.of("libraries", settings.get(Setting.R_LIBRARIES)),
                packages(settings),
                null);
    }

    public PythonSettings withBatchRows(int rows) {
        return new PythonSettings(program, rows, idleSeconds, stallMillis, conversions, packages, prepared);
    }

    private static Map<String, String> packages(Settings settings) {
        Map<String, String> chosen = new HashMap<>(settings.values());
        chosen.keySet()
                .removeIf(key -> !key.startsWith("spark.vonk.libraries.")
                        && !key.equals(Setting.RUNTIME.key())
                        && !key.equals(Setting.DEFAULT_PYTHON_PACKAGES.key()));
        return Map.copyOf(chosen);
    }

    private static <T> T either(Settings settings, Setting<T> preferred, Setting<T> otherwise) {
        return settings.get(settings.isExplicit(preferred) ? preferred : otherwise);
    }

    private static String flag(Settings settings, String key) {
        return String.valueOf(SparkSettings.isOn(settings, key));
    }
}
