package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import java.util.Locale;

/// How large and how deep a query may be. docs/limits.md states the same figures.
public final class Limits {
    /// Words, literals and signs in one statement.
    public static final int TOKENS = 2_500_000;

    /// Open parentheses and square brackets in SQL. The parser's time grows with the square of this.
    public static final int BRACKETS = 2_000;

    /// Relations and expressions inside each other. Each link of a chain, such as `a + b + c`, is a level.
    public static final int LEVELS = 20_000;

    /// The stack that a thread needs for [#LEVELS]. Only the part that is used takes memory.
    public static final long STACK_BYTES = 256L << 20;

    public static final String TOO_COMPLEX = "FAILED_TO_PARSE_TOO_COMPLEX";

    private Limits() {}

    /// The message is "`subject` more than `limit` `rest`".
    public static VonkException exceeded(String subject, int limit, String rest) {
        return VonkException.parse(
                TOO_COMPLEX, String.format(Locale.ROOT, "%s more than %,d %s", subject, limit, rest));
    }
}
