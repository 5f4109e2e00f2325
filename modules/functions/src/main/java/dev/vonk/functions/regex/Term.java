package dev.vonk.functions.regex;

import java.util.List;

/// A part of a pattern, in terms of the bytes of UTF-8. Only single characters repeat.
sealed interface Term {
    int UNBOUNDED = Integer.MAX_VALUE;

    /// Some characters out of a set.
    ///
    /// @param members for each of the 256 bytes, whether it may be part of one
    /// @param wide whether the set has all characters beyond ASCII, so that a byte need not be a character
    record Run(boolean[] members, boolean wide, int least, int most, Greed greed) implements Term {}

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }

    record Sequence(List<Term> parts) implements Term {}

    /// `second` is tried if `first`, or what follows it, fails.
    record Either(Term first, Term second) implements Term {}

    /// Notes the position. Group `n` starts at slot `2n`, and ends at the next.
    record Mark(int slot) implements Term {}

    enum Anchor implements Term {
        START,
        END,
        /// `$`, which also matches before a final line break.
        END_OF_LAST_LINE,
        BOUNDARY,
        NO_BOUNDARY
    }
}
