package dev.vonk.delta.write;

import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.formats.storage.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Decides whether a transaction can still commit after another one that won the race for its version.
final class Conflicts {
    enum Isolation {
        /// As if the transactions ran in the order of the history.
        SERIALIZABLE("Serializable"),
        /// As if they ran in some order: an append that read nothing may count as later than the history says.
        WRITE_SERIALIZABLE("WriteSerializable"),
        /// For a transaction that changes no row, and so cannot mind new ones.
        SNAPSHOT("SnapshotIsolation");

        final String title;

        Isolation(String title) {
            this.title = title;
        }
    }

    private final Location table;
    private final ReadSet reads;
    private final Isolation isolation;
    private final boolean changesProtocol;
    private final Set<String> removed = new HashSet<>();
    private final Set<String> domains = new HashSet<>();

    Conflicts(Location table, ReadSet reads, Isolation isolation, List<Action> ours) {
        this.table = table;
        this.reads = reads;
        this.isolation = isolation;
        changesProtocol = ours.stream().anyMatch(Protocol.class::isInstance);
        for (Action action : ours) {
            if (action instanceof RemoveFile remove) {
                removed.add(FilePaths.key(table, remove.path()));
            } else if (action instanceof Action.Domain domain) {
                domains.add(domain.name());
            }
        }
    }

    void check(long version, List<Action> winner) {
        CommitInfo info = all(winner, CommitInfo.class).findFirst().orElse(new CommitInfo(new Json()));
        String rival = "A concurrent " + requireNonNullElse(info.json().optionalText("operation"), "write")
                + " (version " + version + " of " + table + ") ";
        if (changesProtocol && all(winner, Protocol.class).findAny().isPresent()) {
            throw conflict(
                    "DELTA_PROTOCOL_CHANGED", rival + (version == 0 ? "created the table" : "changed the protocol"));
        } else if (all(winner, Metadata.class).findAny().isPresent()) {
            throw conflict("DELTA_METADATA_CHANGED", rival + "changed the table's columns or properties");
        }
        boolean mindsAdded = isolation == Isolation.SERIALIZABLE
                || (isolation == Isolation.WRITE_SERIALIZABLE && !info.isBlindAppend());
        if (mindsAdded && all(winner, AddFile.class).anyMatch(add -> add.dataChange() && reads.wouldHaveRead(add))) {
            throw conflict(
                    "DELTA_CONCURRENT_APPEND.WITHOUT_HINT", rival + "added rows that this command would have read");
        }
        List<String> gone = all(winner, RemoveFile.class)
                .map(remove -> FilePaths.key(table, remove.path()))
                .toList();
        if (gone.stream().anyMatch(file -> reads.wholeTable || reads.files.contains(file))) {
            throw conflict(
                    "DELTA_CONCURRENT_DELETE_READ.WITHOUT_HINT", rival + "removed a file that this command read");
        } else if (gone.stream().anyMatch(removed::contains)) {
            throw conflict(
                    "DELTA_CONCURRENT_DELETE_DELETE.WITHOUT_HINT",
                    rival + "removed a file that this command removes too");
        } else if (all(winner, Action.AppVersion.class).anyMatch(app -> reads.apps.contains(app.appId()))) {
            throw conflict("DELTA_CONCURRENT_TRANSACTION", rival + "has the same txnAppId as this one");
        } else if (all(winner, Action.Domain.class).anyMatch(domain -> domains.contains(domain.name()))) {
            throw conflict("DELTA_CONCURRENT_TRANSACTION", rival + "changed the same domain of the metadata");
        }
    }

    static VonkException conflict(String condition, String what) {
        return VonkException.execution(
                condition, what + ". This conflict left the table unchanged by the command: run it again.", null);
    }

    private static <T> Stream<T> all(List<Action> actions, Class<T> kind) {
        return actions.stream().filter(kind::isInstance).map(kind::cast);
    }
}
