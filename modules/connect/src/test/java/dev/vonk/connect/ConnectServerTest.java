package dev.vonk.connect;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectServerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Tls TLS = new Tls(Path.of("chain.pem"), Path.of("key.pem"));

    /// The check is called by itself, so that this test binds nothing even if the check is broken.
    @Test
    void anAddressThatOthersCanReachNeedsBothATokenAndTls() throws UnknownHostException {
        InetAddress any = InetAddress.getByAddress(new byte[4]);
        for (ServerOptions unsafe : List.of(
                new ServerOptions(any, 0, null, null),
                new ServerOptions(any, 0, "secret", null),
                new ServerOptions(any, 0, null, TLS))) {
            assertThatThrownBy(() -> ConnectServer.requireSafe(unsafe)).hasMessageContaining("both a token and TLS");
        }
        ConnectServer.requireSafe(new ServerOptions(any, 0, "secret", TLS));
    }

    @Test
    void anEmptyTokenIsRefused() {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            assertThatThrownBy(() -> ConnectServer.start(engine, new ServerOptions(LOOPBACK, 0, " ", null)))
                    .hasMessageContaining("token is empty");
        }
    }

    @Test
    void aPortInUseIsNamed() {
        try (Engine engine = new Engine(Settings.DEFAULTS);
                ConnectServer first = ConnectServer.start(engine, new ServerOptions(LOOPBACK, 0, null, null))) {
            assertThatThrownBy(() ->
                            ConnectServer.start(engine, new ServerOptions(LOOPBACK, first.port(), "secret", null)))
                    .isInstanceOf(VonkException.class)
                    .hasMessageContaining(":" + first.port())
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void aFileThatIsNoCertificateIsRefused(@TempDir Path folder) throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "hello");
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            assertThatThrownBy(() ->
                            ConnectServer.start(engine, new ServerOptions(LOOPBACK, 0, "secret", new Tls(text, text))))
                    .isInstanceOf(VonkException.class)
                    .hasMessageContaining("TLS certificate and key");
        }
    }
}
