package dev.vonk.functions.row;

import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What was made of a string argument, such as a pattern, kept for as long as the rows repeat that string.
public final class LastRead<T> {
    private final Function<String, T> reader;
    private final boolean constant;
    private Text written = new Text(new byte[0]);
    private @Nullable T read;

    public LastRead(Function<String, T> reader) {
        this.reader = reader;
        constant = false;
    }

    /// For the call's argument at `position`, which need not be compared if it is a constant.
    public LastRead(Site site, int position, Function<String, T> reader) {
        this.reader = reader;
        constant = site.call().argument(position) instanceof Literal;
    }

    public T of(Text text) {
        T known = read;
        if (known == null || !(constant || text.sameAs(written))) {
            known = reader.apply(text.toString());
            read = known;
            written = new Text(text.toArray());
        }
        return known;
    }
}
