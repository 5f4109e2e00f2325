package dev.vonk.delta.log;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.formats.storage.FileStatus;
import java.io.IOException;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;

/// When a table's versions were committed, in milliseconds. That is the time in the commit if the table keeps one
/// there, and else the time of the commit's file, raised where needed so that the times ascend.
public final class CommitTimes {
    private final DeltaLog log;
    private final long latest;
    private final long earliest;
    private final long firstWithOwnTime;
    private final NavigableMap<Long, Long> ofFiles = new TreeMap<>();

    public CommitTimes(DeltaLog log) {
        this.log = log;
        Snapshot snapshot = log.snapshot();
        latest = snapshot.version();
        firstWithOwnTime = TableProperty.IN_COMMIT_TIMESTAMPS.of(snapshot.metadata())
                ? TableProperty.TIMESTAMPS_SINCE_VERSION.of(snapshot.metadata())
                : Long.MAX_VALUE;
        try {
            long previous = Long.MIN_VALUE;
            for (FileStatus file : log.folder().list()) {
                long version = LogListing.version(file.name());
                if (version >= 0 && version <= latest && file.location().equals(log.commitFile(version))) {
                    previous = Math.max(previous + 1, file.modifiedMillis());
                    ofFiles.put(version, previous);
                }
            }
        } catch (IOException e) {
            throw log.failure(e);
        }
        if (ofFiles.isEmpty()) {
            throw analysis(
                    "DELTA_NO_COMMITS_FOUND",
                    "The log of the Delta table at " + log.table() + " has no commits left to take times from.");
        }
        earliest = Math.max(ofFiles.firstKey(), log.list().earliest());
    }

    /// The versions whose commits are still there.
    public NavigableSet<Long> versions() {
        return ofFiles.navigableKeySet();
    }

    public long of(long version) {
        Long own = version < firstWithOwnTime && ofFiles.containsKey(version)
                ? null
                : log.commitInfo(version).map(CommitInfo::inCommitTimestamp).orElse(null);
        return own != null ? own : requireNonNull(ofFiles.get(version));
    }

    /// The last version that was committed by then, or one less than the first of [#versions].
    public long lastBy(long millis) {
        long low = ofFiles.firstKey();
        long high = ofFiles.lastKey();
        // Files may have been copied since, so their times say nothing about the commits that keep their own.
        if (firstWithOwnTime > low && firstWithOwnTime <= high && of(firstWithOwnTime) <= millis) {
            low = firstWithOwnTime;
        }
        while (low <= high) {
            long middle = (low + high) / 2;
            if (of(middle) <= millis) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return high;
    }

    /// For time travel, which refuses a time outside the table's history: the answer to a later one could still
    /// change.
    public long versionAt(Instant time) {
        long version = lastBy(time.toEpochMilli());
        if (version < earliest) {
            throw analysis(
                    "DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION",
                    time + " is before the first version of " + log.table() + ", which is from "
                            + Instant.ofEpochMilli(of(earliest)) + ".");
        } else if (version == latest && of(latest) < time.toEpochMilli()) {
            throw analysis(
                    "DELTA_TIMESTAMP_GREATER_THAN_COMMIT",
                    time + " is after the last version of " + log.table() + ", which is from "
                            + Instant.ofEpochMilli(of(latest)) + ".");
        }
        return version;
    }
}
