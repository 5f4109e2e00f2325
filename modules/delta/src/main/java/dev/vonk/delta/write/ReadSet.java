package dev.vonk.delta.write;

import dev.vonk.delta.action.AddFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// What a transaction's result depends on.
final class ReadSet {
    /// Each passes the files that one read would have looked at, had they been there.
    final List<Predicate<AddFile>> filters = new ArrayList<>();

    /// By [FilePaths#key].
    final Set<String> files = new HashSet<>();

    final Set<String> apps = new HashSet<>();
    boolean wholeTable;

    boolean hasRows() {
        return wholeTable || !filters.isEmpty() || !files.isEmpty();
    }

    boolean wouldHaveRead(AddFile file) {
        return wholeTable || filters.stream().anyMatch(filter -> filter.test(file));
    }
}
