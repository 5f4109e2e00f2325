package dev.vonk.delta.action;

import org.jspecify.annotations.Nullable;
/// Who made a commit, and how. Its members are free, and `DESCRIBE HISTORY` shows them.

public record CommitInfo(Json json) implements Action {
    /// Whether the commit added rows that do not depend on what the table held.
    public boolean isBlindAppend() {
        return json.flag("isBlindAppend");
    }

    public @Nullable Long inCommitTimestamp() {
        return json.optionalNumber("inCommitTimestamp");
    }
}
