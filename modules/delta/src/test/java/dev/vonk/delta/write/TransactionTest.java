package dev.vonk.delta.write;

import static dev.vonk.delta.Logs.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.delta.Logs;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.log.DeltaLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
    private static final AddFile OLD = file("old", "a");

    @TempDir
    Path folder;

    private DeltaLog table(Map<String, String> properties) {
        DeltaLog log = Logs.create(folder, properties);
        commit(log, OLD, file("other", "b"));
        return log;
    }

    private static Transaction reading(DeltaLog log, String part) {
        Transaction transaction = new Transaction(log);
        var _ = transaction.readFiles(file -> file.partitionValues().get("part").equals(part));
        return transaction;
    }

    @Test
    void appendsFromManyThreadsAllLand() {
        DeltaLog log = Logs.create(folder, Map.of());
        try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
            IntStream.range(0, 30).forEach(i -> threads.execute(() -> commit(log, file("f" + i, "a"))));
        }
        assertThat(log.snapshot().version()).isEqualTo(30);
        assertThat(log.snapshot().files()).hasSize(30);
    }

    @Test
    void aBlindAppendAndAChangeOfAnotherPartitionDoNoHarm() {
        DeltaLog log = table(Map.of());
        Transaction ours = reading(log, "a");
        commit(log, file("blind", "a"));
        commit(reading(log, "b"), file("other", "b").remove(true), file("new", "b"));
        assertThat(commit(ours, OLD.remove(true)).live().keySet()).containsExactly("blind", "new");
    }

    @Test
    void aSerializableTableMindsABlindAppend() {
        DeltaLog log = table(Map.of("delta.isolationLevel", "Serializable"));
        Transaction ours = reading(log, "a");
        commit(log, file("blind", "a"));
        assertFails("DELTA_CONCURRENT_APPEND", () -> commit(ours, OLD.remove(true)));
        assertThat(ours.mayHaveCommitted()).isFalse();
    }

    @Test
    void everyWinnerIsChecked() {
        DeltaLog log = table(Map.of());
        Transaction ours = reading(log, "a");
        commit(reading(log, "b"), file("derived", "a"));
        commit(log, file("harmless", "b"));
        assertFails("DELTA_CONCURRENT_APPEND", () -> commit(ours, OLD.remove(true)));
    }

    @Test
    void movingRowsDoesNotMindNewOnes() {
        DeltaLog log = table(Map.of());
        Transaction ours = reading(log, "a");
        commit(reading(log, "b"), file("derived", "a"));
        assertThat(commit(ours, OLD.remove(false), file("moved", "a").withDataChange(false))
                        .live()
                        .keySet())
                .containsExactly("other", "derived", "moved");
    }

    @Test
    void aRemovedFileStopsThoseWhoReadOrRemoveIt() {
        DeltaLog log = table(Map.of());
        Transaction reader = reading(log, "a");
        Transaction remover = new Transaction(log);
        commit(log, OLD.remove(false));
        assertFails("DELTA_CONCURRENT_DELETE_READ", () -> commit(reader, file("new", "b")));
        assertFails("DELTA_CONCURRENT_DELETE_DELETE", () -> commit(remover, OLD.remove(true)));
    }

    @Test
    void aNewConstraintAndAnAppendExcludeEachOther() {
        DeltaLog log = table(Map.of());
        Transaction append = new Transaction(log);
        List<Transaction> constraints = Stream.of(1, 2)
                .map(_ -> {
                    Transaction each = new Transaction(log);
                    var _ = each.readAllFiles();
                    each.updateMetadata(each.metadata().withProperty("delta.constraints.c", "id > 0"));
                    return each;
                })
                .toList();
        commit(constraints.getFirst());
        assertFails("DELTA_METADATA_CHANGED", () -> commit(append, file("unchecked", "a")));
        assertFails("DELTA_PROTOCOL_CHANGED", () -> commit(constraints.getLast()));

        Transaction later = new Transaction(log);
        var _ = later.readAllFiles();
        later.updateMetadata(later.metadata().withProperty("delta.constraints.d", "id > 1"));
        commit(log, file("unchecked", "a"));
        assertFails("DELTA_CONCURRENT_APPEND", () -> commit(later));
    }

    @Test
    void oneApplicationCannotCommitTwiceAtOnce() {
        DeltaLog log = table(Map.of());
        Transaction ours = new Transaction(log);
        assertThat(ours.readAppVersion("job")).isEmpty();
        commit(log, new Action.AppVersion("job", 1, null));
        assertFails("DELTA_CONCURRENT_TRANSACTION", () -> commit(ours, file("twice", "a")));
    }

    @Test
    void aTableThatWasMadeAnewTakesNoOldCommit() throws IOException {
        DeltaLog log = table(Map.of());
        Transaction ours = new Transaction(log);
        log.folder().delete();
        table(Map.of());
        assertFails("DELTA_METADATA_CHANGED", () -> commit(ours, file("stray", "a")));
    }

    @Test
    void theProtocolRisesAndNeverFalls() {
        DeltaLog log = table(Map.of());
        Transaction raise = new Transaction(log);
        raise.upgradeProtocol(2, 5);
        assertThat(commit(raise).protocol()).isEqualTo(new Protocol(2, 5, Set.of(), Set.of()));
        Transaction lower = new Transaction(log);
        lower.upgradeProtocol(1, 2);
        lower.updateMetadata(lower.metadata()
                .withProperty("delta.minWriterVersion", "2")
                .withProperty("delta.enableDeletionVectors", "true"));
        Protocol protocol = commit(lower).protocol();
        assertThat(protocol.readerFeatures()).containsExactly("columnMapping", "deletionVectors");
        assertThat(protocol.writerFeatures()).contains("changeDataFeed", "generatedColumns");
    }

    @Test
    void anUnknownFeatureIsRefusedByNameOnItsOwnSide() throws IOException {
        DeltaLog log = table(Map.of());
        Transaction begun = new Transaction(log);
        log.commitFile(2)
                .put("{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"future\"]}}"
                        .getBytes(UTF_8));
        assertThat(log.snapshot().files()).hasSize(2);
        assertThatThrownBy(() -> new Transaction(log))
                .hasMessageContaining("DELTA_UNSUPPORTED_FEATURES_FOR_WRITE")
                .hasMessageContaining("future");
        assertFails("DELTA_UNSUPPORTED_FEATURES_FOR_WRITE", () -> commit(begun, file("late", "a")));
        log.commitFile(3)
                .put(
                        "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"later\"],\"writerFeatures\":[\"later\"]}}"
                                .getBytes(UTF_8));
        assertThatThrownBy(log::snapshot)
                .hasMessageContaining("DELTA_UNSUPPORTED_FEATURES_FOR_READ")
                .hasMessageContaining("later");
    }
}
