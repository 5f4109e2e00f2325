package dev.vonk.engine.storage;

import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/// A program that serves on loopback.
record Server(Process process, Path log) {
    /// Skips the test if the program is not installed, unless CI was to install it.
    static Server start(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(each -> Files.isExecutable(Path.of(each, command.getFirst())));
        assumeThat(installed || System.getenv("VONK_REQUIRE_PROGRAMS") != null)
                .as(command.getFirst() + " is installed")
                .isTrue();
        Path log = folder.resolve("server.log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return new Server(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    void await(Callable<Boolean> ready) throws Exception {
        for (int tries = 0; tries < 600 && process.isAlive(); tries++) {
            try {
                if (ready.call()) {
                    return;
                }
            } catch (IOException _) {
                // It does not listen yet.
            }
            Thread.sleep(200);
        }
        throw new AssertionError("The server did not start:\n" + Files.readString(log));
    }

    void stop() throws InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
    }
}
