package dev.vonk.functions.aggregate;

import dev.vonk.data.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/// One group's state, for functions whose state is too intricate for columns of primitives. See [Summaries].
public interface Summary {
    /// Adds the value in `row`, which is not null.
    void add(FlatVector values, int row);

    /// Most summaries pass over nulls.
    default void addNull() {}

    /// Adds what another summary's [#state] returned.
    void merge(byte[] state);

    byte[] state();

    /// The boxed result. More values may follow.
    @Nullable
    Object result();

    /// About how much memory is held.
    long bytes();
}
