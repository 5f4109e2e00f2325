package dev.vonk.app;

import dev.vonk.connect.ConnectServer;
import dev.vonk.connect.ServerOptions;
import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", mixinStandardHelpOptions = true)
final class ServeCommand implements Runnable {
    @Option(names = "--port")
    int port = 15002;

    @Option(names = "--memory")
    String memory = "";

    @Option(names = "--conf")
    Map<String, String> conf = new LinkedHashMap<>();

    @Option(names = "--no-auth")
    boolean open;

    @Override
    public void run() {
        Settings settings = Settings.DEFAULTS;
        for (var entry : conf.entrySet()) {
            settings = settings.with(entry.getKey(), entry.getValue());
        }
        String token = open ? null : System.getenv().getOrDefault("SPARK_CONNECT_AUTHENTICATE_TOKEN", UUID.randomUUID().toString());
        ConnectServer server = ConnectServer.start(new Engine(settings), new ServerOptions(InetAddress.getLoopbackAddress(), port, token, null));
        System.out.println("sc://localhost:" + server.port() + (open ? "" : "/;token=" + token));
        server.awaitTermination();
    }
}
