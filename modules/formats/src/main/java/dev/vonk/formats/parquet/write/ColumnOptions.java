package dev.vonk.formats.parquet.write;

import dev.vonk.formats.file.FileOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
/// The options that may be given for one column, as `name#column`, or for all, as `name`.
///
/// @param given by their names in lower case

public record ColumnOptions(Map<String, String> given) {
    public static final ColumnOptions DEFAULTS = new ColumnOptions(Map.of());

    private static final String DICTIONARY = "parquet.enable.dictionary";

    static ColumnOptions of(FileOptions options) {
        Map<String, String> given = new HashMap<>();
        for (FileOptions.Choice choice : options.startingWith(DICTIONARY)) {
            given.put(choice.name().toLowerCase(Locale.ROOT), choice.oneOf("true", "false"));
        }
        return new ColumnOptions(given);
    }

    boolean hasDictionary(List<String> column) {
        return !"false".equals(get(DICTIONARY, column));
    }

    private @Nullable String get(String name, List<String> column) {
        return given.getOrDefault(name + "#" + String.join(".", column).toLowerCase(Locale.ROOT), given.get(name));
    }
}
