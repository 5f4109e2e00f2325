package dev.vonk.delta.log;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.Json;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.StorageSettings;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The log of one table. The process keeps each table's last snapshot, and every use brings it up to date by asking
/// the store for the next commit, so it is never stale.
public final class DeltaLog {
    public static final String FOLDER = "_delta_log";

    private static final int TABLES_KEPT = 256;

    /// Further behind than this, a checkpoint is the quicker way.
    private static final int COMMITS_FOLLOWED = 100;

    /// A location is equal whoever opens it, and sessions with other credentials must not share a log.
    private record Key(Location table, StorageSettings settings) {}

    private static final LinkedHashMap<Key, DeltaLog> LOGS = new LinkedHashMap<>();

    /// @param anchor the file that the version came from. If that is gone or different, the table was made anew,
    ///     or its log was cleaned up past this version.
    private record Known(Snapshot snapshot, FileStatus anchor) {}

    private final Location table;
    private final Location folder;
    private SoftReference<@Nullable Known> known = new SoftReference<>(null);

    private DeltaLog(Location table) {
        this.table = table;
        this.folder = table.child(FOLDER);
    }

    public static DeltaLog at(Location table) {
        Key key = new Key(table, table.settings());
        synchronized (LOGS) {
            DeltaLog log = requireNonNullElse(LOGS.get(key), new DeltaLog(table));
            LOGS.putLast(key, log);
            if (LOGS.size() > TABLES_KEPT) {
                LOGS.pollFirstEntry();
            }
            return log;
        }
    }

    /// The table's folder.
    public Location table() {
        return table;
    }

    public Location folder() {
        return folder;
    }

    public Location commitFile(long version) {
        return folder.child(LogListing.name(version, ".json"));
    }

    /// The latest version, which is [Snapshot#none] where there is no table.
    public synchronized Snapshot update() {
        try {
            Known last = known.get();
            Known now = last == null ? null : follow(last);
            if (now == null) {
                known.clear();
                now = load();
            }
            known = new SoftReference<>(now);
            return now == null ? Snapshot.none(table) : now.snapshot;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// The latest version of a table that must exist.
    public Snapshot snapshot() {
        Snapshot latest = update();
        if (latest.exists()) {
            return latest;
        }
        try {
            throw table.status() == null
                    ? analysis("PATH_NOT_FOUND", "There is nothing at " + table + ".")
                    : analysis(
                            "DELTA_TABLE_NOT_FOUND",
                            table + " is not a Delta table: it has no commit in " + FOLDER
                                    + ". To read plain files, name their format.");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public Snapshot snapshotAt(long version) {
        Snapshot latest = snapshot();
        if (version == latest.version()) {
            return latest;
        }
        LogListing listing = list();
        if (version < listing.earliest() || version > listing.latest()) {
            throw analysis(
                    "DELTA_VERSION_NOT_FOUND",
                    "The Delta table at " + table + " has the versions " + listing.earliest() + " to "
                            + listing.latest() + ", and not " + version + ".");
        }
        return rebuild(version, listing);
    }

    public LogListing list() {
        try {
            return LogListing.of(folder);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// The actions of one commit.
    public List<Action> actions(long version) {
        try {
            return readJson(commitFile(version));
        } catch (NoSuchFileException e) {
            throw VonkException.execution(
                    "DELTA_VERSIONS_NOT_CONTIGUOUS",
                    "The log of the Delta table at " + table + " lacks version " + version + ": " + commitFile(version)
                            + " is missing.",
                    e);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public Optional<CommitInfo> commitInfo(long version) {
        return actions(version).stream()
                .filter(CommitInfo.class::isInstance)
                .map(CommitInfo.class::cast)
                .findFirst();
    }

    static List<Action> readJson(Location file) throws IOException {
        List<Action> actions = new ArrayList<>();
        try {
            Json.parseLines(file.readAll()).forEach(line -> ActionJson.read(line, actions::add));
        } catch (IllegalArgumentException e) {
            throw damaged(file, e);
        }
        return actions;
    }

    static VonkException damaged(Location file, Exception cause) {
        return VonkException.execution(
                "DELTA_STATE_RECOVER_ERROR",
                "The Delta log file " + file + " is damaged: " + cause.getMessage() + ".",
                cause);
    }

    public VonkException failure(IOException cause) {
        return VonkException.execution(
                "DELTA_STATE_RECOVER_ERROR",
                "The log of the Delta table at " + table + " could not be used: " + cause + ".",
                cause);
    }

    /// Null if the log must be listed.
    private @Nullable Known follow(Known last) throws IOException {
        long from = last.snapshot.version();
        long version = from;
        FileStatus anchor = last.anchor;
        for (FileStatus next; (next = commitFile(version + 1).status()) != null; anchor = next) {
            if (++version - from > COMMITS_FOLLOWED) {
                return null;
            }
        }
        // Cleaning removes the oldest files first, so the old anchor is looked at last.
        if (commitFile(version + 2).status() != null
                || !last.anchor.equals(last.anchor.location().status())) {
            return null;
        }
        return version == from ? last : new Known(replay(new Replay(last.snapshot), from, version), anchor);
    }

    private @Nullable Known load() throws IOException {
        CompletableFuture<@Nullable HintedCheckpoint> hinted =
                CompletableFuture.supplyAsync(() -> HintedCheckpoint.read(table, folder));
        LogListing listing = LogListing.of(folder);
        long version = listing.latest();
        if (version < 0) {
            return null;
        }
        Location file = listing.lastCommit() == version
                ? commitFile(version)
                : folder.child(listing.checkpoints().lastEntry().getValue().getFirst());
        FileStatus anchor = file.status();
        if (anchor == null) {
            throw new NoSuchFileException(file.toString());
        }
        Map.Entry<Long, List<String>> newest = listing.checkpoints().lastEntry();
        return new Known(
                newest != null
                                && hinted.join() instanceof HintedCheckpoint ahead
                                && ahead.names().equals(newest.getValue())
                        ? replay(ahead.replay(), newest.getKey(), version)
                        : rebuild(version, listing),
                anchor);
    }

    /// A checkpoint only sums up commits, so a damaged one is passed over as long as those are there.
    private Snapshot rebuild(long version, LogListing listing) {
        VonkException firstFailure = null;
        for (Map.Entry<Long, List<String>> checkpoint :
                listing.checkpoints().headMap(version, true).descendingMap().entrySet()) {
            Replay replay = new Replay(Snapshot.none(table));
            try {
                CheckpointReader.read(folder, checkpoint.getValue(), replay::apply);
            } catch (VonkException e) {
                firstFailure = requireNonNullElse(firstFailure, e);
                continue;
            }
            return replay(replay, checkpoint.getKey(), version);
        }
        if (listing.firstCommit() != 0) {
            throw requireNonNullElse(
                    firstFailure,
                    VonkException.execution(
                            "DELTA_TRUNCATED_TRANSACTION_LOG",
                            "The log of the Delta table at " + table
                                    + " has neither its first commit nor a checkpoint up to version " + version + ".",
                            null));
        }
        return replay(new Replay(Snapshot.none(table)), -1, version);
    }

    private Snapshot replay(Replay replay, long after, long version) {
        for (long first = after + 1; first <= version; first += COMMITS_FOLLOWED) {
            LongStream versions = LongStream.rangeClosed(first, Math.min(version, first + COMMITS_FOLLOWED - 1));
            boolean many = version - first > (table.isLocal() ? COMMITS_FOLLOWED : 0);
            (many ? versions.parallel() : versions)
                    .mapToObj(this::actions)
                    .toList()
                    .forEach(actions -> actions.forEach(replay::apply));
        }
        return replay.finish(version);
    }
}
