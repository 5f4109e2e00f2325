package dev.vonk.app.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.app.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Runs `vonk serve` in this JVM, for one client that [ConnectTraining] plays.
final class ServerTraining {
    private static final Pattern ADDRESS = Pattern.compile("sc://localhost:(\\d+)/;token=(\\w+)");

    private ServerTraining() {}

    static void run(Path events, String logs) throws IOException, InterruptedException, ExecutionException {
        PrintStream standardOutput = System.out;
        Pipe input = Pipe.open();
        Pipe output = Pipe.open();
        System.setIn(Channels.newInputStream(input.source()));
        System.setOut(new PrintStream(Channels.newOutputStream(output.sink()), true, UTF_8));
        FutureTask<Integer> server = new FutureTask<>(() -> {
            try (var _ = output.sink()) {
                return Main.run(
                        "serve", "--port", "0", "--until-input-ends", "--no-ui", "-c", "spark.eventLog.dir=" + logs);
            }
        });
        Thread.ofPlatform().daemon().start(server);
        String line = new BufferedReader(Channels.newReader(output.source(), UTF_8)).readLine();
        System.setOut(standardOutput);
        MatchResult address =
                ADDRESS.matcher(String.valueOf(line)).results().findFirst().orElseThrow();

        ProcessBuilder client = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ConnectTraining.class.getName(),
                        address.group(1),
                        events.toString())
                .inheritIO();
        client.environment().put(ConnectTraining.TOKEN_VARIABLE, address.group(2));
        int clientCode = client.start().waitFor();
        input.sink().close();
        if (clientCode != 0 || server.get() != 0) {
            throw new IllegalStateException("The server or its client has failed.");
        }
    }
}
