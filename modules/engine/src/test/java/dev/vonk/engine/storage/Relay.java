package dev.vonk.engine.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Passes HTTP between two ports of loopback, and notes what passes.
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    /// The first line of each.
    final List<String> requests = new CopyOnWriteArrayList<>();

    final AtomicLong bytesReceived = new AtomicLong();

    Relay(int serverPort) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (!listener.isClosed()) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    pass(client, server, this::noteRequest);
                    pass(server, client, this::noteAnswer);
                }
            } catch (IOException _) {
                // It was closed.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    void forget() {
        requests.clear();
        bytesReceived.set(0);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void noteRequest(String sent) {
        if (sent.matches("(?s)(GET|HEAD|PUT|POST|DELETE) /.*")) {
            requests.add(sent.lines().findFirst().orElseThrow());
        }
    }

    private void noteAnswer(String sent) {
        bytesReceived.addAndGet(sent.length());
    }

    private static void pass(Socket from, Socket to, Consumer<String> note) {
        Thread.startVirtualThread(() -> {
            byte[] buffer = new byte[1 << 16];
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                    note.accept(new String(buffer, 0, count, ISO_8859_1));
                    to.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException _) {
                // One side has hung up.
            }
        });
    }
}
