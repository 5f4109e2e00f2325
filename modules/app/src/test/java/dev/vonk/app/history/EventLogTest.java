package dev.vonk.app.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.vonk.data.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogTest {
    /// A run that was killed. Every later version must read all of it, so it is never written anew.
    private static final Path FORMAT_1 = Path.of("src/test/resources/event-log-1");

    private final LoggedRun sample = LoggedRun.open(FORMAT_1);

    @TempDir
    Path folder;

    private static JobRecord job(long id) {
        return new JobRecord(
                id,
                true,
                "",
                "SELECT 'é' " + "x".repeat(200),
                "",
                List.of(),
                State.SUCCEEDED,
                1,
                2,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of());
    }

    private EventLog begin(long mostBytes, long started) throws IOException {
        EventLog log = new LogFolder(folder)
                .begin(new RunInfo(RunInfo.FORMAT, "test", started, Map.of(), Map.of(), Map.of()), mostBytes);
        log.flush(sample.status(), List.of());
        return log;
    }

    private Path newest() throws IOException {
        return folder.resolve(new LogFolder(folder).runs().getFirst());
    }

    @Test
    void theFirstFormatIsReadWhole() throws IOException {
        assertThat(sample.life()).isEqualTo(RunView.Life.CRASHED);
        assertThat(sample.jobs().jobs())
                .extracting(JobRecord::state)
                .contains(State.RUNNING, State.FAILED, State.SUCCEEDED);
        assertKept(Files.readString(FORMAT_1.resolve(EventLog.RUN)), RunInfo.class);
        for (String file : List.of(EventLog.NEWER, EventLog.LATEST)) {
            Files.readAllLines(FORMAT_1.resolve(file)).forEach(line -> assertKept(line, LogLine.class));
        }
    }

    private static void assertKept(String line, Class<?> type) {
        assertHolds(LogLine.JSON.toJsonTree(LogLine.JSON.fromJson(line, type)), JsonParser.parseString(line));
    }

    /// What was read may have more members than were written.
    private static void assertHolds(JsonElement read, JsonElement written) {
        if (written.isJsonObject()) {
            written.getAsJsonObject()
                    .asMap()
                    .forEach(
                            (name, member) -> assertHolds(read.getAsJsonObject().get(name), member));
        } else if (written.isJsonArray()) {
            for (int i = 0; i < written.getAsJsonArray().size(); i++) {
                assertHolds(
                        read.getAsJsonArray().get(i), written.getAsJsonArray().get(i));
            }
        } else {
            assertThat(read).isEqualTo(written);
        }
    }

    @Test
    void aLogStaysWithinItsSizeAndKeepsTheLatestJobs() throws IOException {
        try (EventLog log = begin(20_000, 0)) {
            for (int id = 0; id < 1000; id++) {
                log.append(LogLine.of(job(id)));
            }
            assertThat(LoggedRun.open(newest()).life()).isEqualTo(RunView.Life.RUNNING);
        }
        assertThat(Files.size(newest().resolve(EventLog.NEWER)) + Files.size(newest().resolve(EventLog.OLDER)))
                .isBetween(10_000L, 20_000L);
        List<JobRecord> jobs = LoggedRun.open(newest()).jobs().jobs();
        assertThat(jobs.getFirst()).isEqualTo(job(999));
        assertThat(jobs.getLast()).isEqualTo(job(1000 - jobs.size()));
        assertThat(Files.getPosixFilePermissions(newest())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aLogThatIsCutAnywhereKeepsItsWholeLines() throws IOException {
        try (EventLog log = begin(1 << 20, 0)) {
            log.append(LogLine.of(job(0)));
            log.append(LogLine.of(job(1)));
        }
        Path events = newest().resolve(EventLog.NEWER);
        byte[] whole = Files.readAllBytes(events);
        for (int length = whole.length / 2; length < whole.length - 1; length++) {
            Files.write(events, Arrays.copyOf(whole, length));
            assertThat(LoggedRun.open(newest()).jobs().jobs()).containsExactly(job(0));
        }
    }

    @Test
    void aLaterFormatAndADamagedLogAreNamed() throws IOException {
        begin(1000, 0).close();
        Files.writeString(newest().resolve(EventLog.RUN), "{\"format\": 99, \"command\": {}}");
        assertThatThrownBy(() -> LoggedRun.open(newest()))
                .hasMessageContaining("later version")
                .hasMessageContaining("99");
        Files.writeString(newest().resolve(EventLog.RUN), "{\"form");
        assertThatThrownBy(() -> LoggedRun.open(newest())).hasMessageContaining("damaged");
    }

    @Test
    void oldRunsMakeRoomButNotOneThatRunsNorOtherFiles() throws IOException {
        Path other = Files.writeString(folder.resolve("application_1"), "Spark's");
        try (var _ = begin(1000, 0)) {
            Path running = newest();
            for (int run = 1; run < LogFolder.MOST_RUNS + 5; run++) {
                begin(1000, run * 1_000_000L).close();
            }
            assertThat(running).exists();
        }
        assertThat(new LogFolder(folder).runs()).hasSize(LogFolder.MOST_RUNS + 1);
        assertThat(other).exists();
    }

    @Test
    void theFolderMustBeLocal() {
        assertThat(LogFolder.of(Settings.DEFAULTS.with("spark.eventLog.dir", "file:///var/logs"))
                        .path())
                .isEqualTo(Path.of("/var/logs"));
        assertThatThrownBy(() -> LogFolder.of(Settings.DEFAULTS.with("spark.eventLog.dir", "hdfs://name/logs")))
                .hasMessageContaining("not on a local disk");
    }
}
