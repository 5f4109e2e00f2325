package dev.vonk.data;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Gives the same value again for the same text. Settings are read in every query, and hardly ever change.
public final class RememberingParser<T> implements Function<String, T> {
    private record Parsed<T>(String text, T value) {}

    private final Function<String, T> parser;
    private volatile @Nullable Parsed<T> last;

    /// What `parser` returns must depend on the text alone, and never change.
    public RememberingParser(Function<String, T> parser) {
        this.parser = parser;
    }

    @Override
    public T apply(String text) {
        Parsed<T> known = last;
        if (known == null || !known.text.equals(text)) {
            last = known = new Parsed<>(text, parser.apply(text));
        }
        return known.value;
    }
}
