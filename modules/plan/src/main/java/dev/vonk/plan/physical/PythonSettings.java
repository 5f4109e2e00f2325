package dev.vonk.plan.physical;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.SparkSettings;
import java.util.Map;

/// What a session's settings mean for its Python workers.
///
/// @param program the Python to run, or empty for the usual one
/// @param batchRows the most rows that a function gets at once
/// @param idleSeconds how long a worker may stay silent before it is stopped, or 0 for ever
/// @param conversions what the worker needs to convert values
public record PythonSettings(String program, int batchRows, long idleSeconds, Map<String, String> conversions) {
    public static PythonSettings of(Settings settings) {
        int rows = settings.get(Setting.ARROW_BATCH_ROWS);
        return new PythonSettings(
                settings.get(Setting.PYTHON_PROGRAM),
                rows > 0 ? rows : Integer.MAX_VALUE,
                settings.get(Setting.KILLS_IDLE_PYTHON) ? settings.get(Setting.PYTHON_IDLE_SECONDS) : 0,
                Map.of(
                        "zone", settings.get(Setting.TIME_ZONE).getId(),
                        "safe", flag(settings, "spark.sql.execution.pandas.convertToArrowArraySafely"),
                        "bytes", flag(settings, "spark.sql.execution.pyspark.binaryAsBytes")));
    }

    private static String flag(Settings settings, String key) {
        return String.valueOf(SparkSettings.isOn(settings, key));
    }
}
