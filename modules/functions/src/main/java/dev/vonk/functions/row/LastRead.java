package dev.vonk.functions.row;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
/// What was made of a string argument, such as a pattern, kept for as long as the rows repeat that string.

public final class LastRead<T> {
    private final Function<String, T> reader;
    private Text written = new Text(new byte[0]);
    private @Nullable T read;

    public LastRead(Function<String, T> reader) {
        this.reader = reader;
    }

    public T of(Text text) {
        T known = read;
        if (known == null || !text.sameAs(written)) {
            known = reader.apply(text.toString());
            read = known;
            written = new Text(text.toArray());
        }
        return known;
    }
}
