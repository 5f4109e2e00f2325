package dev.vonk.app.server;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.system.Failures;
import dev.vonk.app.ui.UiOptions;
import dev.vonk.app.ui.WebUi;
import dev.vonk.connect.ConnectServer;
import dev.vonk.connect.RServer;
import dev.vonk.connect.ServerOptions;
import dev.vonk.connect.Tls;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// `vonk serve`.
@Command(
        name = "serve",
        description = "Start a Spark Connect server.",
        footer = "%nClients need a token: that of " + Tokens.VARIABLE + ", or else a new one, which is printed.")
public final class ServeCommand implements Runnable {
    private static final int HIGHEST_PORT = 65_535;

    @Option(names = "--port", paramLabel = "N", description = "Default: 15002. With 0, any free port.")
    int port = 15_002;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen. Default: loopback. Any other address needs a token and TLS.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Option(names = "--no-auth", description = "Ask for no token, and so let in every user of this machine.")
    boolean noAuth;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "The certificate chain, as PEM.")
    @Nullable
    Path certificateChain;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its unencrypted PKCS #8 key, as PEM.")
    @Nullable
    Path privateKey;

    @Option(
            names = "--until-input-ends",
            description = "Stop when standard input ends, as it does when the program that started Vonk has gone.")
    boolean untilInputEnds;

    @Option(
            names = "--r-port",
            paramLabel = "N",
            description = "Also listen for the R package there, on loopback. With 0, on any free port.")
    @Nullable
    Integer rPort;

    @Mixin
    UiOptions.OfServer ui = new UiOptions.OfServer();

    @Mixin
    EngineOptions options = new EngineOptions();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new ParameterException(command.commandLine(), "--port takes a number from 0 to 65535.");
        }
        if (rPort != null && (rPort < 0 || rPort > HIGHEST_PORT)) {
            throw new ParameterException(command.commandLine(), "--r-port takes a number from 0 to 65535.");
        }
        Tls tls = tls();
        String given = noAuth ? null : System.getenv(Tokens.VARIABLE);
        String generated = noAuth || given != null ? null : Tokens.generate();
        String token = given == null ? generated : given;
        Engine engine = options.startEngine();
        engine.startSessionsWith(options::settings);
        Optional<WebUi.Options> pages = ui.wanted(engine.settings(), token, given == null);
        pages.ifPresent(_ -> options.recorder().listen());
        ConnectServer server = ConnectServer.start(engine, new ServerOptions(host, port, token, tls));
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        // A token that the user chose may outlive this server, so it stays out of logs.
        String parameters = (tls == null ? "" : ";use_ssl=true") + (generated == null ? "" : ";token=" + generated);
        System.out.println("Vonk is listening at sc://" + hostName() + ":" + server.port()
                + (parameters.isEmpty() ? "" : "/" + parameters));
        if (given != null) {
            System.out.println("Clients need the token in " + Tokens.VARIABLE + ".");
        }
        if (rPort != null) {
            // R always needs a token.
            RServer forR = RServer.start(engine, rPort, token != null ? token : Tokens.generate());
            Runtime.getRuntime().addShutdownHook(new Thread(forR::close));
            System.out.println("R connects to " + forR.address(given == null));
        }
        pages.ifPresent(wanted -> WebUi.startSoon(options.recorder(), wanted, System.out));
        if (untilInputEnds) {
            awaitEndOfInput();
        } else {
            server.awaitTermination();
        }
    }

    private static void awaitEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw Failures.cannotRead("standard input", e);
        }
    }

    private @Nullable Tls tls() {
        if (certificateChain != null && privateKey != null) {
            return new Tls(certificateChain, privateKey);
        }
        if (certificateChain != null || privateKey != null) {
            throw new ParameterException(command.commandLine(), "TLS needs both --tls-cert and --tls-key.");
        }
        return null;
    }

    /// PySpark sends a token without TLS only to a host called `localhost`.
    private String hostName() {
        if (host.equals(InetAddress.getLoopbackAddress())) {
            return "localhost";
        }
        if (host.isAnyLocalAddress()) {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException _) {
                return "localhost";
            }
        }
        return host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
    }
}
