package dev.vonk.app.history;

import java.util.Map;

/// What is known of a run when it starts.
///
/// @param format the version of the log's format
/// @param command such as `serve`, without its arguments
/// @param settings those that were given
/// @param defaults of the settings that this version reads
public record RunInfo(
        int format,
        String command,
        long started,
        Map<String, String> system,
        Map<String, String> settings,
        Map<String, String> defaults) {
    public static final int FORMAT = 1;
}
