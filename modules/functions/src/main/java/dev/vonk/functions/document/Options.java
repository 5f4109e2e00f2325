package dev.vonk.functions.document;

import dev.vonk.data.error.VonkException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The options of a JSON, CSV or XML reader or writer. As in Spark, names are case-insensitive, and one that means
/// nothing is passed over.
public final class Options {
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Options(Map<String, String> values) {
        this.values.putAll(values);
    }

    /// From a boxed map of strings.
    static Options of(Object entries) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Object each : (List<?>) entries) {
            List<?> entry = (List<?>) each;
            if (entry.get(1) == null) {
                throw VonkException.analysis("NULL_DATA_SOURCE_OPTION", "The option `" + entry.get(0) + "` is NULL.");
            }
            values.put(entry.get(0).toString(), entry.get(1).toString());
        }
        return new Options(values);
    }

    /// The same options, with `value` for one that is not given.
    public Options withDefault(String name, String value) {
        Options more = new Options(values);
        more.values.putIfAbsent(name, value);
        return more;
    }

    public @Nullable String get(String name) {
        return values.get(name);
    }

    public String get(String name, String usual) {
        return values.getOrDefault(name, usual);
    }

    public boolean flag(String name, boolean usual) {
        String value = get(name, String.valueOf(usual));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid(name, "true or false");
        }
        return Boolean.parseBoolean(value);
    }

    /// One ASCII character, or 0 for the empty string.
    public byte character(String name, char usual) {
        String value = get(name, String.valueOf(usual));
        if (value.length() > 1) {
            throw invalid(name, "one character");
        } else if (!value.isEmpty() && value.charAt(0) > 0x7F) {
            throw VonkException.unsupported("a character outside ASCII as the option `" + name + "`");
        }
        return value.isEmpty() ? 0 : (byte) value.charAt(0);
    }

    /// A number above 0.
    public double positive(String name, double usual) {
        String value = get(name);
        try {
            double number = value == null ? usual : Double.parseDouble(value);
            if (number > 0) {
                return number;
            }
        } catch (NumberFormatException _) {
            // The error is the same.
        }
        throw invalid(name, "a number above 0");
    }

    public @Nullable String lineSeparator() {
        String separator = get("lineSep");
        if (separator != null && separator.isEmpty()) {
            throw invalid("lineSep", "at least one character");
        }
        return separator;
    }

    /// The name of the one VARIANT column that gets each whole record, if there is to be one.
    public @Nullable String singleVariant() {
        return get("singleVariantColumn");
    }

    /// Refuses an option that would change Spark's result, and that we lack.
    public void refuse(String name) {
        if (values.containsKey(name)) {
            throw VonkException.unsupported("the option `" + name + "`");
        }
    }

    public VonkException invalid(String name, String wanted) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_PARAMETER_VALUE",
                "The option `" + name + "` must be " + wanted + ", not '" + get(name) + "'.");
    }
}
