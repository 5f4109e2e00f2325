package dev.vonk.formats;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableWrite;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Opens folders of files as tables, and starts writes to them.
public final class Formats {
    private Formats() {}

    /// Whether Spark knows a format of this name. One that Vonk lacks is refused by name when it is used.
    public static boolean isKnown(String format) {
        throw new UnsupportedOperationException();
    }

    public static boolean exists(String path) {
        throw new UnsupportedOperationException();
    }

    public static Table open(
            String format,
            List<String> paths,
            Map<String, String> options,
            @Nullable StructType schema,
            Settings settings) {
        throw new UnsupportedOperationException();
    }

    /// Starts a write that adds to what is at `path`, or replaces it on commit if `overwrite` is set.
    public static TableWrite write(
            String format,
            String path,
            StructType schema,
            List<String> partitionBy,
            boolean overwrite,
            Map<String, String> options,
            Settings settings) {
        throw new UnsupportedOperationException();
    }
}
