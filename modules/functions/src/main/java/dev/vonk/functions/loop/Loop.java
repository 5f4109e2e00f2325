package dev.vonk.functions.loop;

import org.jspecify.annotations.Nullable;
/// What a generated class implements.

public interface Loop {
    /// Runs over the rows `0..count`, and returns how many of them it selected, if it selects.
    ///
    /// @param slots what each operand of the [LoopShape] takes, in order, and then the arrays for the results
    /// @param rows the number that a selecting loop reports for each row
    int run(Object[] slots, int count, long @Nullable [] nulls, int @Nullable [] rows);
}
