package dev.vonk.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The catalog under real processes that race each other and are killed.
class ProcessesTest {
    private static final int ROUNDS = 25;
    private static final int KILLS = 8;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void twoProcessesLoseNothingOfEachOther() throws Exception {
        try (Warehouse warehouse = new Warehouse(folder)) {
            warehouse.run("CREATE TABLE shared (n BIGINT, who STRING, round INT) PARTITIONED BY (who, round)");
            List<Process> rivals = List.of(start("one"), start("two"));
            for (Process rival : rivals) {
                rival.getOutputStream().close();
            }
            while (rivals.stream().anyMatch(Process::isAlive)) {
                // Each insert has ten rows, in two partitions, and is seen whole or not at all.
                assertThat(warehouse.rows("SELECT count(*) % 10 FROM shared")).containsExactly("0");
            }
            List<String> created = new ArrayList<>();
            for (Process rival : rivals) {
                assertThat(rival.exitValue()).isZero();
                created.addAll(rival.inputReader().lines().toList());
            }
            assertThat(warehouse.rows("SELECT count(*) FROM shared")).containsExactly(String.valueOf(2 * ROUNDS * 10));
            assertThat(warehouse.rows("SHOW TBLPROPERTIES shared")).hasSize(2 * ROUNDS);
            // Both tried to create each table, and the rows are those of the one that was told that it had.
            assertThat(created).hasSize(ROUNDS);
            for (String winner : created) {
                assertThat(warehouse.rows("SELECT * FROM " + winner.substring(0, winner.indexOf(' '))))
                        .containsExactly(winner);
            }
        }
    }

    @Test
    void aKillLeavesEachChangeWholeOrUndone() throws Exception {
        Random random = new Random(1);
        try (Warehouse warehouse = new Warehouse(folder)) {
            warehouse.run(
                    "CREATE TABLE moving_a AS SELECT id FROM range(100)",
                    "CREATE TABLE parts PARTITIONED BY (k) AS SELECT id, id % 4 AS k FROM range(100)");
            warehouse.replace("replaced", "SELECT id AS n0 FROM range(100)");
            for (int kill = 0; kill < KILLS; kill++) {
                Process victim = start("victim");
                Thread.sleep(random.nextInt(200));
                assertThat(victim.isAlive()).isTrue();
                victim.destroyForcibly().waitFor();

                List<String> moving = warehouse.session.catalog().relationNames().stream()
                        .filter(name -> name.startsWith("moving"))
                        .toList();
                assertThat(moving).hasSize(1);
                for (String table : List.of(moving.getFirst(), "replaced", "parts")) {
                    assertThat(warehouse.rows("SELECT count(n), sum(n) FROM (SELECT * FROM " + table + ") AS t"
                                    + (table.equals("parts") ? "(n, k)" : "(n)")))
                            .as(table)
                            .containsExactly("100 4950");
                }
                // Either the table is there with its rows, or its name and its folder are free.
                warehouse.run("CREATE TABLE IF NOT EXISTS passing AS SELECT id FROM range(100)");
                assertThat(warehouse.rows("SELECT count(*) FROM passing")).containsExactly("100");
                warehouse.run("DROP TABLE passing");
            }
            warehouse.run("CREATE TABLE passing AS SELECT 1 AS n");
            try (Stream<Path> left = Files.list(folder)) {
                assertThat(left.map(path -> path.getFileName().toString()))
                        .noneMatch(name -> name.startsWith(".vonk-draft"));
            }
        }
    }

    /// The moments are too short for a random kill to find often.
    @Test
    void theDraftOfAWriteThatWasKilledAsItBeganOrEndedIsCleared() throws IOException {
        try (Warehouse warehouse = new Warehouse(folder)) {
            Files.createDirectories(folder.resolve(".vonk-draft-1/.vonk-staging-1"));
            Files.createFile(Files.createDirectories(folder.resolve(".vonk-draft-2/.vonk-staging-2"))
                    .resolve("lock"));
            warehouse.run("CREATE TABLE t AS SELECT 1 AS n");
            assertThat(folder).isDirectoryNotContaining("glob:**/.vonk-draft-*");
        }
    }

    /// Returns once the process has said that it is ready.
    private Process start(String role) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        folder.toString(),
                        role)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        started.add(process);
        assertThat(process.inputReader().readLine()).isEqualTo("ready");
        return process;
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            try (Warehouse warehouse = new Warehouse(Path.of(arguments[0]))) {
                if (arguments[1].equals("victim")) {
                    changeForEver(warehouse);
                } else {
                    System.out.println("ready");
                    var _ = System.in.read();
                    race(warehouse, arguments[1]);
                }
            }
        }

        private static void race(Warehouse warehouse, String who) {
            for (int round = 0; round < ROUNDS; round++) {
                warehouse.run(
                        "INSERT INTO shared SELECT id, '%s', %d + id %% 2 FROM range(10)".formatted(who, round),
                        "ALTER TABLE shared SET TBLPROPERTIES (%s%d = 'set')".formatted(who, round));
                try {
                    warehouse.run("CREATE TABLE t%1$d AS SELECT 't%1$d' AS name, '%2$s' AS who".formatted(round, who));
                    System.out.println("t" + round + " " + who);
                } catch (VonkException e) {
                    assertThat(e.condition()).isEqualTo("TABLE_OR_VIEW_ALREADY_EXISTS");
                }
            }
        }

        private static void changeForEver(Warehouse warehouse) {
            for (int round = 0; ; round++) {
                boolean atA = warehouse.session.catalog().relationNames().contains("moving_a");
                warehouse.run(
                        atA ? "ALTER TABLE moving_a RENAME TO moving_b" : "ALTER TABLE moving_b RENAME TO moving_a",
                        "CREATE TABLE passing AS SELECT id FROM range(100)",
                        "DROP TABLE passing",
                        "INSERT OVERWRITE parts SELECT id, id % 4 + " + round + " FROM range(100)");
                warehouse.replace("replaced", "SELECT id AS n" + round + " FROM range(100)");
                if (round == 0) {
                    System.out.println("ready");
                }
            }
        }
    }
}
