package dev.vonk.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Against Azurite, which serves the Blob endpoint of an account without a hierarchical namespace.
@Tag("slow")
class AzureTest extends RemoteStoreContract {
    /// What Hadoop sends as the account's name to an endpoint of one's own, unless the host is one of Azure's.
    private static final String ACCOUNT = "null";

    private static final String KEY = "YSBrZXkgZm9yIHRlc3Rz";

    private static Server server;
    private static int port;

    @BeforeAll
    static void serve(@TempDir Path home) throws Exception {
        port = Server.freePort();
        server = Server.start(
                home,
                Map.of("AZURITE_ACCOUNTS", ACCOUNT + ":" + KEY),
                List.of(
                        "azurite-blob",
                        "--blobHost=127.0.0.1",
                        "--blobPort=" + port,
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--skipApiVersionCheck",
                        "--loose"));
        server.await(() -> {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        });
    }

    @AfterAll
    static void end() throws InterruptedException {
        if (server != null) {
            server.stop();
        }
    }

    @Test
    void aDeltaWriteIsRefusedBeforeAnyFileIsMade() throws IOException {
        assertThatThrownBy(() -> writer(0, 2).format("delta").save(folder))
                .hasMessageContainingAll("UNSUPPORTED_FEATURE", "cannot make a commit atomic");
        assertThat(files("")).isEmpty();
    }

    @Override
    String root() {
        return "abfs://lake@" + ACCOUNT + ".blob.localhost/tests";
    }

    @Override
    Map<String, String> access() {
        return Map.of(
                "fs.azure.abfs.endpoint",
                "127.0.0.1:" + port,
                "fs.azure.networking.library",
                "JDK_HTTP_URL_CONNECTION",
                "fs.azure.always.use.https",
                "false",
                "fs.azure.account.hns.enabled",
                "false",
                "fs.azure.account.auth.type",
                "SharedKey",
                "fs.azure.account.key",
                KEY,
                "fs.azure.io.retry.max.retries",
                "1",
                "fs.azure.createRemoteFileSystemDuringInitialization",
                "true");
    }
}
