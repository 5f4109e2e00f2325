package dev.vonk.engine.rdd;

import dev.vonk.formats.storage.Location;
import org.jspecify.annotations.Nullable;

/// Whether an RDD's records are saved, so that its lineage can be forgotten.
public sealed interface Checkpoint {
    record None() implements Checkpoint {}

    /// @param folder absent for a local checkpoint, which the back end holds as it does shuffle blocks
    record Wanted(@Nullable Location folder) implements Checkpoint {}

    record Made(@Nullable Location folder) implements Checkpoint {}
}
