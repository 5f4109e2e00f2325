package dev.vonk.plan.logical;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// How the user wants a join to run: what was asked for each of its sides.
public record JoinHint(@Nullable Strategy left, @Nullable Strategy right) {
    public static final JoinHint NONE = new JoinHint(null, null);

    /// Where the sides differ, the earlier one wins.
    public enum Strategy {
        BROADCAST,
        MERGE,
        SHUFFLE_HASH,
        SHUFFLE_REPLICATE_NL;

        /// `name` is in upper case.
        public static Optional<Strategy> named(String name) {
            return Optional.ofNullable(
                    switch (name) {
                        case "BROADCAST", "BROADCASTJOIN", "MAPJOIN" -> BROADCAST;
                        case "MERGE", "SHUFFLE_MERGE", "MERGEJOIN" -> MERGE;
                        case "SHUFFLE_HASH" -> SHUFFLE_HASH;
                        case "SHUFFLE_REPLICATE_NL" -> SHUFFLE_REPLICATE_NL;
                        default -> null;
                    });
        }
    }

    public boolean isEmpty() {
        return left == null && right == null;
    }
}
