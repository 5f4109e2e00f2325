package dev.vonk.engine.scheduler;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What a master such as `local[4,2]` means for RDDs.
///
/// @param slots the default number of partitions, and the most tasks at once
/// @param mostFailures how often one task may fail before its job does
public record LocalMaster(int slots, int mostFailures) {
    private static final Pattern FORM =
            Pattern.compile("local(?:\\[(\\*|[1-9][0-9]{0,5})(?: *, *([1-9][0-9]{0,5}))?])?");

    public static LocalMaster of(Settings settings) {
        String master = settings.lookUp("spark.master").orElse("local[*]");
        Matcher parts = FORM.matcher(master);
        if (!parts.matches()) {
            throw VonkException.unsupported("RDDs with the master " + master);
        }
        String slots = Objects.requireNonNullElse(parts.group(1), "1");
        return new LocalMaster(
                slots.equals("*") ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(slots),
                parts.group(2) == null ? settings.get(Setting.MOST_TASK_FAILURES) : Integer.parseInt(parts.group(2)));
    }
}
