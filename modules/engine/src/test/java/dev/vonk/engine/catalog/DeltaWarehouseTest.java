package dev.vonk.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaWarehouseTest {
    @TempDir
    Path folder;

    @Test
    void ofRivalCreatorsOneWinsWithItsOwnRows() throws Exception {
        try (Warehouse warehouse = new Warehouse(folder);
                ExecutorService threads = Executors.newFixedThreadPool(3)) {
            for (int round = 0; round < 5; round++) {
                String table = "t" + round;
                List<Callable<Integer>> rivals = IntStream.range(0, 3)
                        .<Callable<Integer>>mapToObj(who -> () -> {
                            try {
                                warehouse.run("CREATE TABLE " + table + " USING delta AS SELECT " + who + " AS who");
                                return who;
                            } catch (VonkException e) {
                                assertThat(e.condition()).isEqualTo("TABLE_OR_VIEW_ALREADY_EXISTS");
                                return -1;
                            }
                        })
                        .toList();
                List<String> winners = threads.invokeAll(rivals).stream()
                        .map(Future::resultNow)
                        .filter(who -> who >= 0)
                        .map(String::valueOf)
                        .toList();
                assertThat(warehouse.rows("SELECT who FROM " + table))
                        .hasSize(1)
                        .isEqualTo(winners);
            }
        }
    }

    @Test
    void onlyTheFolderOfAKilledCreationIsTakenOver() throws IOException {
        try (Warehouse warehouse = new Warehouse(folder)) {
            warehouse.run("CREATE TABLE delta.`" + folder.resolve("t") + "` AS SELECT 1 AS a");
            assertThatThrownBy(() -> warehouse.run("CREATE TABLE t USING delta AS SELECT 2 AS b"))
                    .hasMessageContaining("LOCATION_ALREADY_EXISTS");
            Files.createDirectory(folder.resolve("t/.vonk-unfinished"));
            warehouse.run("CREATE TABLE t USING delta AS SELECT 2 AS b");
            assertThat(warehouse.rows("SELECT b FROM t")).containsExactly("2");
            assertThat(folder.resolve("t/.vonk-unfinished")).doesNotExist();
        }
    }

    @Test
    void aTableWithADamagedLogCanBeDropped() throws IOException {
        try (Warehouse warehouse = new Warehouse(folder)) {
            warehouse.run("CREATE TABLE t USING delta AS SELECT 1 AS a");
            Files.writeString(folder.resolve("t/_delta_log/00000000000000000001.json"), "{");
            assertThatThrownBy(() -> warehouse.rows("SELECT * FROM t"))
                    .hasMessageContaining("00000000000000000001.json");
            warehouse.run("DROP TABLE t");
            assertThat(folder.resolve("t")).doesNotExist();
        }
    }
}
