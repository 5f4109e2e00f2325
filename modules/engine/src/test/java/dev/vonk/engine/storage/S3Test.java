package dev.vonk.engine.storage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.vonk.data.error.VonkException;
import dev.vonk.sql.SparkSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Against SeaweedFS.
@Tag("slow")
class S3Test extends RemoteStoreContract {
    private static final String SECRET = "Wq7LooseLipsSinkShips";

    private static Server server;
    private static Relay relay;

    @BeforeAll
    static void serve(@TempDir Path home) throws Exception {
        Files.writeString(home.resolve("s3.json"), """
                {"identities": [{"name": "tester", "actions": ["Admin", "Read", "Write", "List"],
                                 "credentials": [{"accessKey": "tester", "secretKey": "%s"}]}]}
                """.formatted(SECRET));
        Map<String, Integer> ports = new HashMap<>();
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-dir=" + home,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=32",
                "-volume.minFreeSpace=0",
                "-s3",
                "-s3.config=s3.json",
                "-s3.port.iceberg=0"));
        for (String part : List.of("master", "volume", "filer", "s3")) {
            ports.put(part, Server.freePort());
            command.add("-" + part + ".port=" + ports.get(part));
            command.add("-" + part + ".port.grpc=" + Server.freePort());
        }
        server = Server.start(home, Map.of(), command);
        try (HttpClient client = HttpClient.newHttpClient()) {
            // A bucket is a folder of the filer, and the first file in it also waits for a volume.
            var put = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + ports.get("filer") + "/buckets/lake/ready"))
                    .PUT(BodyPublishers.ofString("ready"));
            var get = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + ports.get("s3") + "/status"));
            server.await(() -> client.send(put.build(), BodyHandlers.discarding())
                                    .statusCode()
                            < 300
                    && client.send(get.build(), BodyHandlers.discarding()).statusCode() < 500);
        }
        relay = new Relay(ports.get("s3"));
    }

    @AfterAll
    static void end() throws Exception {
        if (relay != null) {
            relay.close();
        }
        if (server != null) {
            server.stop();
        }
    }

    @Override
    String root() {
        return "s3a://lake/tests";
    }

    @Override
    Map<String, String> access() {
        return Map.of(
                "spark.hadoop.fs.s3a.endpoint", "http://127.0.0.1:" + relay.port(),
                "spark.hadoop.fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key", "tester",
                "fs.s3a.secret.key", SECRET);
    }

    @Test
    void theSchemeS3IsTheSameStoreAndCanCommit() throws IOException {
        writer(0, 1).parquet(folder);
        assertThat(rows(spark.read().parquet(folder.replace("s3a:", "s3:")))).containsExactly("[0,0]");
        assertThat(location("x").canPutIfAbsent()).isTrue();
    }

    @Test
    void withoutConditionalPutsACommitIsRefusedButAFolderIsWritten() {
        settings.put("fs.s3a.create.conditional.enabled", "false");
        assertThatThrownBy(() -> location("x").putIfAbsent(new byte[1])).hasMessageContaining("atomic");
        writer(0, 1).option("fs.s3a.create.conditional.enabled", false).parquet(folder);
        assertThat(ids()).containsExactly("[0]");
    }

    @Test
    void aSecondReadFetchesNoData() throws IOException {
        spark.sql("SELECT xxhash64(id) AS a, xxhash64(-id) AS b, xxhash64(id, 1) AS c FROM range(0, 500000, 1, 1)")
                .write()
                .parquet(folder);
        String query = "SELECT bit_xor(b) FROM parquet.`" + folder + "`";
        relay.forget();
        List<String> first = rows(query);
        // One column of three, and in a few requests for each row group.
        assertThat(relay.bytesReceived).hasValueBetween(4_000_000, 7_500_000);
        assertThat(dataRequests()).hasSizeBetween(1, 12);

        relay.forget();
        try (SparkSession later = session(Map.of())) {
            assertThat(rows(later.sql(query))).isEqualTo(first);
        }
        assertThat(dataRequests()).isEmpty();
        assertThat(relay.bytesReceived).hasValueLessThan(50_000);

        try (SparkSession uncached = session(Map.of("spark.vonk.cache.enabled", "false"))) {
            assertThat(rows(uncached.sql(query))).isEqualTo(first);
        }
        assertThat(relay.bytesReceived).hasValueGreaterThan(4_000_000);
    }

    @Test
    void aDeltaTableKeepsTheOptionsThatOpenIt() {
        String options = access().entrySet().stream()
                .map(each -> "'" + each.getKey().replace("spark.hadoop.", "") + "' '" + each.getValue() + "'")
                .collect(joining(", ", " OPTIONS (", ") "));
        String place = "LOCATION '" + folder + "'";
        // The session by itself is turned away.
        settings.put("fs.s3a.secret.key", SECRET + "Not");
        try (SparkSession stranger = session(Map.of())) {
            stranger.sql("CREATE TABLE t USING delta" + options + place + " AS SELECT 1 AS id");
            stranger.sql("INSERT INTO t VALUES (2)");
            stranger.sql("UPDATE t SET id = 3 WHERE id = 1");
            stranger.sql("COMMENT ON TABLE t IS 'ours'");
            stranger.sql("ALTER TABLE t SET " + place);
            assertThat(rows(stranger.table("t"))).containsExactly("[2]", "[3]");
            for (String report : List.of("DESCRIBE EXTENDED t", "SHOW CREATE TABLE t", "SHOW TBLPROPERTIES t")) {
                assertThat(rows(stranger.sql(report)).toString()).doesNotContain(SECRET);
            }
            assertThat(rows(stranger.sql("SHOW CREATE TABLE t")).toString()).contains("fs.s3a.secret.key");

            spark.sql("CREATE TABLE u USING delta " + place);
            assertThatThrownBy(() -> stranger.table("u").count()).isInstanceOf(VonkException.class);
            assertThat(stranger.sql("FROM u WITH ('fs.s3a.secret.key' = '" + SECRET + "')")
                            .count())
                    .isEqualTo(2);
            stranger.sql("REPLACE TABLE u USING delta" + options + place + " AS SELECT 4 AS id");
            assertThat(rows(stranger.table("u"))).containsExactly("[4]");
        }
    }

    @Test
    void secretsAreNeverPrinted() {
        String wrong = SECRET + "Not";
        writer(0, 1).csv(folder);
        spark.sql("CREATE TABLE t USING csv OPTIONS ('fs.s3a.secret.key' '" + SECRET + "') LOCATION '" + folder + "'");
        StringWriter printed = new StringWriter();
        for (String sql : List.of(
                "SET",
                "SET fs.s3a.secret.key",
                "SET fs.azure.account.key.me=" + SECRET,
                "DESCRIBE EXTENDED t",
                "SHOW CREATE TABLE t",
                "EXPLAIN EXTENDED FROM t",
                "EXPLAIN FORMATTED INSERT INTO t FROM t",
                "EXPLAIN EXTENDED CREATE TABLE u USING csv OPTIONS ('fs.s3a.secret.key' '" + SECRET + "') AS FROM t")) {
            printed.append(rows(sql).toString());
        }
        Throwable refused = catchThrowable(() ->
                spark.read().option("fs.s3a.secret.key", wrong).csv(folder).count());
        assertThat(refused).hasMessageContainingAll("no permission", folder);
        refused.printStackTrace(new PrintWriter(printed));
        catchThrowable(() ->
                        spark.read().csv("s3a://tester:" + SECRET + "@lake/x").count())
                .printStackTrace(new PrintWriter(printed));
        assertThat(printed.toString())
                .contains(folder, "redacted", "holds a password")
                .doesNotContain(SECRET);
    }

    private static List<String> dataRequests() {
        return relay.requests.stream()
                .filter(line -> line.matches("GET \\S*\\.parquet .*"))
                .toList();
    }
}
