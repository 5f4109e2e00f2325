package dev.vonk.connect;

import dev.vonk.connect.service.RConnection;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/// The door for the R package. R has no gRPC, so it sends Spark Connect's messages over a plain socket. It has no TLS
/// either, so this listens on loopback only.
public final class RServer implements AutoCloseable {
    /// Where `sparkR.session()` looks for an [#address].
    public static final String VARIABLE = "VONK_R_REMOTE";

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    private final ServerSocket listener;
    private final String token;
    private final Set<RConnection> connections = ConcurrentHashMap.newKeySet();
    private final CountDownLatch sessionEnded = new CountDownLatch(1);

    private RServer(ServerSocket listener, String token) {
        this.listener = listener;
        this.token = token;
    }

    /// Returns once the server accepts connections. A `port` of 0 means any free one.
    public static RServer start(Engine engine, int port, String token) {
        try {
            RServer server = new RServer(new ServerSocket(port, 0, InetAddress.ofLiteral("127.0.0.1")), token);
            Thread.ofPlatform().daemon().name("vonk-r-listener").start(() -> server.accept(engine));
            return server;
        } catch (IOException e) {
            throw ConnectServer.cannotStart(
                    "Vonk cannot listen for R on port " + port + ": " + e.getMessage() + ".", e);
        }
    }

    public String address(boolean withToken) {
        return "vonk://localhost:" + listener.getLocalPort() + (withToken ? "/;token=" + token : "");
    }

    /// Returns when the first session has ended, or when none has begun within `patience`.
    public void awaitOneSession(Duration patience) throws InterruptedException {
        while (!sessionEnded.await(patience.toMillis(), TimeUnit.MILLISECONDS)
                && connections.stream().anyMatch(RConnection::isAdmitted)) {
            // The session goes on.
        }
    }

    /// Cancels the running queries and drops the connections. The engine stays open.
    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException _) {
            // It accepts nothing more either way.
        }
        connections.forEach(RConnection::close);
    }

    private void accept(Engine engine) {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                RConnection connection = new RConnection(socket);
                connections.add(connection);
                Thread.ofPlatform().daemon().name("vonk-r-input").start(() -> {
                    connection.serve(engine, token);
                    if (connection.isAdmitted()) {
                        sessionEnded.countDown();
                    }
                    connections.remove(connection);
                });
            } catch (IOException _) {
                // The client has left or the server is closing. Or no more files can be opened, which may last.
                LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
            }
        }
    }
}
