package dev.vonk.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Json;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The checkpoint that `_last_checkpoint` names, read while the log is being listed. The hint may be stale or wrong,
/// so the listing decides whether this is used.
record HintedCheckpoint(List<String> names, Replay replay) {
    static final String HINT = "_last_checkpoint";

    /// Null unless the hint leads to a sound checkpoint in one file of the classic name.
    static @Nullable HintedCheckpoint read(Location table, Location log) {
        try {
            long version =
                    Json.parse(new String(log.child(HINT).readAll(), UTF_8)).number("version");
            List<String> names = List.of(LogListing.name(version, ".checkpoint.parquet"));
            Replay replay = new Replay(Snapshot.none(table));
            CheckpointReader.read(log, names, replay::apply);
            return new HintedCheckpoint(names, replay);
        } catch (IOException | IllegalArgumentException | VonkException _) {
            // If the fault matters, it shows again when the listing's checkpoint is read.
            return null;
        }
    }
}
