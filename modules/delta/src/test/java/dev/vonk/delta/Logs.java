package dev.vonk.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// Commits that name files which need not exist.
public final class Logs {
    public static final StructType SCHEMA =
            new StructType(List.of(new Field("id", SimpleType.LONG, true), new Field("part", StringType.STRING, true)));

    private Logs() {}

    public static DeltaLog create(Path folder, Map<String, String> properties) {
        DeltaLog log = DeltaLog.at(Location.of(folder));
        Transaction transaction = new Transaction(log);
        transaction.replaceMetadata(transaction
                .metadata()
                .withSchema(SCHEMA)
                .withPartitionColumns(List.of("part"))
                .withProperties(properties));
        commit(transaction);
        return log;
    }

    public static AddFile file(String name, String part) {
        return new AddFile(
                name,
                Map.of("part", part),
                1,
                0,
                true,
                new FileStatistics("{\"numRecords\":2,\"minValues\":{\"id\":5}}"),
                null,
                Map.of(),
                null);
    }

    public static Snapshot commit(Transaction transaction, Action... actions) {
        return transaction.commit(Operation.named("WRITE"), List.of(actions), null);
    }

    public static Snapshot commit(DeltaLog log, Action... actions) {
        return commit(new Transaction(log), actions);
    }

    /// The table as a process that has not seen it yet finds it.
    public static Snapshot reopen(DeltaLog log) throws IOException {
        Path folder = log.table().localPath();
        return DeltaLog.at(Location.of(Files.createSymbolicLink(folder.resolve("link-" + UUID.randomUUID()), folder)))
                .snapshot();
    }

    public static void assertFails(String condition, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        VonkException.class, e -> assertThat(e.condition()).startsWith(condition));
    }
}
