package dev.vonk.delta.write;

import dev.vonk.delta.action.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
/// What a commit says of itself in the table's history.
///
/// @param name such as `WRITE` or `MERGE`

public record Operation(String name, Map<String, String> parameters, Map<String, Long> metrics) {
    public static Operation named(String name) {
        return new Operation(name, Map.of(), Map.of());
    }

    /// A value that is no string is printed as JSON, and a null one is left out.
    public Operation with(String parameter, @Nullable Object value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        if (value != null) {
            more.put(parameter, value instanceof String text ? text : Json.print(value));
        }
        return new Operation(name, more, metrics);
    }

    public Operation withMetric(String metric, long value) {
        Map<String, Long> more = new LinkedHashMap<>(metrics);
        more.put(metric, value);
        return new Operation(name, parameters, more);
    }
}
