package dev.vonk.formats.parquet.write;

import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.BloomBlocks;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
/// The options that may be given for one column, as `name#column`, or for all, as `name`.
///
/// @param given by their names in lower case

public record ColumnOptions(Map<String, String> given) {

    private static final String DICTIONARY = "parquet.enable.dictionary";
    private static final String BLOOM = "parquet.bloom.filter.enabled";
    private static final String BLOOM_VALUES = "parquet.bloom.filter.expected.ndv";
    private static final String BLOOM_ERRORS = "parquet.bloom.filter.fpp";
    private static final String BLOOM_BYTES = "parquet.bloom.filter.max.bytes";
    private static final int LARGEST_BLOOM = 128 << 20;

    static ColumnOptions of(FileOptions options) {
        Map<String, String> given = new HashMap<>();
        BiConsumer<String, Function<FileOptions.Choice, Object>> take = (name, parser) -> options.startingWith(name)
                .forEach(choice -> given.put(
                        choice.name().toLowerCase(Locale.ROOT),
                        parser.apply(choice).toString()));
        take.accept(DICTIONARY, choice -> choice.oneOf("true", "false"));
        take.accept(BLOOM, choice -> choice.oneOf("true", "false"));
        take.accept(BLOOM_VALUES, FileOptions.Choice::number);
        take.accept(BLOOM_ERRORS, ColumnOptions::probability);
        take.accept(BLOOM_BYTES, choice -> Math.clamp(choice.number(), BloomBlocks.BLOCK_BYTES, LARGEST_BLOOM));
        return new ColumnOptions(given);
    }

    private static double probability(FileOptions.Choice choice) {
        double value;
        try {
            value = Double.parseDouble(choice.value());
        } catch (NumberFormatException _) {
            value = 0;
        }
        if (value > 0 && value < 1) {
            return value;
        }
        throw choice.invalid("a number between 0 and 1");
    }

    /// Null if the column is to have no Bloom filter. An expected number of values asks for one, and is otherwise
    /// not needed, as the real number is counted.
    @Nullable
    BloomBuilder bloom(List<String> column, PhysicalType type) {
        if (!"true".equals(get(BLOOM, column)) && get(BLOOM_VALUES, column) == null) {
            return null;
        }
        return new BloomBuilder(
                type,
                Double.parseDouble(Objects.requireNonNullElse(get(BLOOM_ERRORS, column), "0.01")),
                Integer.parseInt(Objects.requireNonNullElse(get(BLOOM_BYTES, column), "1048576")));
    }

    boolean hasDictionary(List<String> column) {
        return !"false".equals(get(DICTIONARY, column));
    }

    private @Nullable String get(String name, List<String> column) {
        return given.getOrDefault(name + "#" + String.join(".", column).toLowerCase(Locale.ROOT), given.get(name));
    }
}
