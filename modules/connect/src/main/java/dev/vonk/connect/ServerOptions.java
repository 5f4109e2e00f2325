package dev.vonk.connect;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/// Where a [ConnectServer] listens, and whom it lets in. A `port` of 0 means any free one.
public record ServerOptions(
        InetAddress host,
        int port,
        @Nullable String token,
        @Nullable Tls tls) {
    /// Leaves the token out, so that it reaches no log.
    @Override
    public String toString() {
        return host.getHostAddress() + ":" + port;
    }
}
