package dev.vonk.plan.table;

import org.jspecify.annotations.Nullable;

/// A filter on a column of whole numbers, dates, times or narrow decimals, in terms of the `long`s that vectors hold
/// for them. It is simple enough for a reader to apply to encoded values. No null passes.
///
/// @param members if present, a value between the bounds passes only if bit `value - least` is set. The bounds are
///     then less than 2^30 apart, and the bit after the last one is clear.
public record IntegerFilter(long least, long greatest, long @Nullable [] members) {}
