package dev.vonk.delta.log;

import static dev.vonk.delta.Logs.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Settings;
import dev.vonk.delta.Logs;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaLogTest {
    @TempDir
    Path folder;

    private DeltaLog withCommits(int count, Map<String, String> properties) {
        DeltaLog log = Logs.create(folder, properties);
        IntStream.rangeClosed(1, count).forEach(i -> commit(log, file("f" + i, "a")));
        return log;
    }

    private static void setTime(DeltaLog log, long version, long millis) throws IOException {
        Files.setLastModifiedTime(log.commitFile(version).localPath(), FileTime.fromMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta.checkpointPolicy=classic",
                "delta.checkpointPolicy=v2",
                "delta.checkpoint.writeStatsAsJson=false"
            })
    void aCheckpointHoldsWhatItsCommitsDo(String property) throws IOException {
        DeltaLog log = Logs.create(
                folder,
                Map.of(
                        property.split("=", -1)[0],
                        property.split("=", -1)[1],
                        "delta.checkpoint.writeStatsAsStruct",
                        "true",
                        "delta.checkpointInterval",
                        "4"));
        AddFile first = file("a%20b", "");
        AddFile thinned = new AddFile(
                first.path(),
                first.partitionValues(),
                1,
                0,
                true,
                first.statistics(),
                new DeletionVector("u", "id", 1, 34, 1),
                Map.of("k", "v"),
                "liquid");
        commit(log, first, file("gone", "b"), new Action.AppVersion("job", 7, null));
        commit(
                log,
                thinned,
                first.remove(true),
                new Action.Domain("kept", "{}", false),
                new Action.Domain("dropped", "{}", false));
        commit(log, file(folder.toUri() + "gone", "b").remove(true));
        Snapshot expected = commit(log, new Action.Domain("dropped", "{}", true));
        for (int version = 0; version <= 4; version++) {
            log.commitFile(version).delete();
        }
        Snapshot found = reopen(log);
        assertThat(found.files()).containsExactly(thinned.withDataChange(false));
        assertThat(found.tombstones()).hasSize(2);
        assertThat(found.domains()).containsOnlyKeys("kept");
        assertThat(found)
                .extracting(Snapshot::version, Snapshot::protocol, Snapshot::metadata, Snapshot::appVersions)
                .containsExactly(4L, expected.protocol(), expected.metadata(), expected.appVersions());
    }

    @Test
    void aDamagedOrIncompleteCheckpointIsPassedOver() throws IOException {
        DeltaLog log = withCommits(11, Map.of());
        log.folder().child(LogListing.name(10, ".checkpoint.parquet")).put(new byte[20]);
        log.folder()
                .child(LogListing.name(11, ".checkpoint.0000000001.0000000002.parquet"))
                .put(new byte[20]);
        assertThat(reopen(log).files()).hasSize(11);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\":10}", "{\"version\":20}", "{\"version\":30}", "{\"version\":", "{}", ""})
    void theHintOfTheLastCheckpointIsNotTrusted(String hint) throws IOException {
        DeltaLog log = withCommits(22, Map.of());
        log.folder().child(HintedCheckpoint.HINT).put(hint.getBytes(UTF_8));
        assertThat(reopen(log).files()).hasSize(22);
    }

    @Test
    void aKeptSnapshotFollowsOtherWriters() throws IOException {
        DeltaLog log = withCommits(1, Map.of());
        log.commitFile(2).put(ActionJson.write(file("theirs", "a")).toString().getBytes(UTF_8));
        assertThat(log.snapshot().live()).containsOnlyKeys("f1", "theirs");
        assertThat(log.snapshotAt(1).live()).containsOnlyKeys("f1");
        log.commitFile(2).put(ActionJson.write(file("remade", "a")).toString().getBytes(UTF_8));
        assertThat(log.snapshot().live()).containsOnlyKeys("f1", "remade");
    }

    @Test
    void aGapOrATornCommitIsAnError() throws IOException {
        DeltaLog log = withCommits(1, Map.of());
        log.commitFile(3).put(ActionJson.write(file("theirs", "a")).toString().getBytes(UTF_8));
        assertFails("DELTA_VERSIONS_NOT_CONTIGUOUS", log::snapshot);
        log.commitFile(2).put("{\"add\":{\"path\":\"x".getBytes(UTF_8));
        assertThatThrownBy(log::snapshot).hasMessageContaining(log.commitFile(2).name());
    }

    @Test
    void cleaningKeepsWhatVersionsWithinTheRetentionNeed() throws IOException {
        DeltaLog log = withCommits(8, Map.of("delta.checkpointInterval", "3"));
        for (int version = 0; version <= 5; version++) {
            setTime(log, version, 1000 + version);
        }
        commit(log, file("f9", "a"));
        assertThat(log.list().firstCommit()).isEqualTo(3);
        assertThat(log.snapshotAt(5).files()).hasSize(5);
        assertFails("DELTA_VERSION_NOT_FOUND", () -> log.snapshotAt(2));
    }

    @Test
    void aLogIsOpenedWithTheCredentialsOfWhoeverAsks() {
        Location mine = Location.of("s3a://bucket/table", Map.of("fs.s3a.access.key", "mine"), Settings.DEFAULTS);
        Location yours = mine.with(Map.of("fs.s3a.access.key", "yours"), Settings.DEFAULTS);
        DeltaLog first = DeltaLog.at(mine);
        assertThat(DeltaLog.at(yours).commitFile(0).settings()).isEqualTo(yours.settings());
        assertThat(DeltaLog.at(mine)).isSameAs(first);
    }

    @Test
    void timesAscendWhateverTheClocksSaid() throws IOException {
        DeltaLog log = withCommits(3, Map.of());
        long[] times = {1000, 3000, 2000, 5000};
        for (int version = 0; version < times.length; version++) {
            setTime(log, version, times[version]);
        }
        CommitTimes history = new CommitTimes(log);
        assertThat(LongStream.of(1000, 2999, 3000, 3001, 5000)
                        .map(time -> history.versionAt(Instant.ofEpochMilli(time))))
                .containsExactly(0L, 0L, 1L, 2L, 3L);
    }

    @Test
    void timesInCommitsOutliveThoseOfTheFiles() throws IOException {
        DeltaLog log = withCommits(2, Map.of("delta.enableInCommitTimestamps", "true"));
        long second = log.commitInfo(1).orElseThrow().inCommitTimestamp();
        setTime(log, 1, 1000);
        assertThat(new CommitTimes(log).versionAt(Instant.ofEpochMilli(second))).isEqualTo(1);
    }
}
