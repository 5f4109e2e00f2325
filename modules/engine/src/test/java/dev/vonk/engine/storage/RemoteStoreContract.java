package dev.vonk.engine.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class RemoteStoreContract extends StoreContract {
    /// An overwrite that was killed when it had published one of its two files.
    @Test
    void theNextReadFinishesAKilledCommit() throws IOException {
        Map<String, String> files = Map.of(
                "old.csv", "0",
                "first.csv", "1",
                ".vonk-staging-killed/new/second.csv", "2",
                ".vonk-staging-killed/pending", "",
                ".vonk-commit", "killed\nOVERWRITE\nfirst.csv\nsecond.csv");
        for (var file : files.entrySet()) {
            location(file.getKey()).put(file.getValue().getBytes(UTF_8));
        }
        assertThat(rows(spark.read().csv(folder))).containsExactly("[1]", "[2]");
        assertThat(files("")).containsExactly("_SUCCESS", "first.csv", "second.csv");
    }

    @Test
    void splitsAndWritesTravelWithTheirSettings() {
        spark.sql("SET spark.vonk.exchange.forceDisk=true");
        writer(0, 2).parquet(folder);
        assertThat(ids()).containsExactly("[0]", "[1]");
    }
}
