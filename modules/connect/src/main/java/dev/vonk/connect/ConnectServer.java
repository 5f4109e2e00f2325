package dev.vonk.connect;

import dev.vonk.connect.service.ConnectService;
import dev.vonk.connect.service.TokenCheck;
import dev.vonk.connect.session.Sessions;
import dev.vonk.data.Limits;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.util.internal.logging.InternalLoggerFactory;
import io.grpc.netty.shaded.io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// A Spark Connect server in front of one [Engine].
public final class ConnectServer implements AutoCloseable {
    /// Spark's limit, which clients keep their requests under.
    private static final int LARGEST_REQUEST = 128 << 20;

    private static final String NETTY = "io.grpc.netty.shaded.io.netty.";

    /// Held because the level of a logger lasts only while something refers to it.
    private static final Logger TRANSPORT_LOG = Logger.getLogger("io.grpc.netty.shaded");

    private final Sessions sessions;
    private final ExecutorService workers = Executors.newCachedThreadPool(threads("vonk-connect-"));
    private final EventLoopGroup network;
    private final Server server;

    private ConnectServer(Engine engine, ServerOptions options, ServerCredentials credentials) {
        // We use Java's own sockets. gRPC would still unpack and load Netty's native library, to see if it works.
        System.setProperty(NETTY + "transport.noNative", "true");
        // Netty's events would have the first connection wait for all of Flight Recorder to be set up.
        System.setProperty(NETTY + "jfr.enabled", "false");
        // Where it ends up anyway, after trying three other libraries.
        InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
        // Otherwise a client that leaves in the middle of a result is logged as a warning, with a stack trace.
        TRANSPORT_LOG.setLevel(Level.SEVERE);
        sessions = new Sessions(engine);
        network = new MultiThreadIoEventLoopGroup(
                Math.clamp(Runtime.getRuntime().availableProcessors() / 4, 1, 4),
                threads("vonk-network-"),
                NioIoHandler.newFactory());
        ServerServiceDefinition service = new ConnectService(sessions, workers).definition();
        String token = options.token();
        server = NettyServerBuilder.forAddress(new InetSocketAddress(options.host(), options.port()), credentials)
                .channelType(NioServerSocketChannel.class)
                .bossEventLoopGroup(network)
                .workerEventLoopGroup(network)
                .withChildOption(ChannelOption.TCP_NODELAY, true)
                // Quick calls are answered on the network's threads. The service moves the others off them.
                .directExecutor()
                .maxInboundMessageSize(LARGEST_REQUEST)
                .keepAliveTime(5, TimeUnit.MINUTES)
                .keepAliveTimeout(5, TimeUnit.MINUTES)
                .permitKeepAliveTime(5, TimeUnit.SECONDS)
                .permitKeepAliveWithoutCalls(true)
                .addService(token == null ? service : ServerInterceptors.intercept(service, new TokenCheck(token)))
                .build();
    }

    /// Returns once the server accepts connections.
    public static ConnectServer start(Engine engine, ServerOptions options) {
        requireSafe(options);
        ConnectServer started;
        try {
            started = new ConnectServer(engine, options, credentials(options.tls()));
        } catch (IOException | IllegalArgumentException e) {
            throw cannotStart("The TLS certificate and key cannot be used: " + e.getMessage(), e);
        }
        try {
            started.server.start();
        } catch (IOException e) {
            started.close();
            String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            throw cannotStart("Vonk cannot listen on " + options + ": " + reason + ".", e);
        }
        return started;
    }

    public int port() {
        return server.getPort();
    }

    /// Waits until the server is closed, or this thread is interrupted.
    public void awaitTermination() {
        try {
            server.awaitTermination();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /// Cancels the running queries and drops the connections. The engine stays open.
    @Override
    public void close() {
        server.shutdownNow();
        sessions.close();
        workers.shutdown();
        try {
            // A cancelled write needs a moment to remove its unfinished files.
            workers.awaitTermination(5, TimeUnit.SECONDS);
            server.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        var _ = network.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    /// A client can read and write whatever the server's user can, so no other machine gets in without both
    /// guards.
    static void requireSafe(ServerOptions options) {
        String token = options.token();
        if (token != null && token.isBlank()) {
            throw cannotStart("The token is empty.", null);
        }
        if (!options.host().isLoopbackAddress() && (token == null || options.tls() == null)) {
            throw cannotStart(
                    "Other machines can reach " + options.host().getHostAddress()
                            + ", so listening there needs both a token and TLS.",
                    null);
        }
    }

    private static ServerCredentials credentials(@Nullable Tls tls) throws IOException {
        return tls == null
                ? InsecureServerCredentials.create()
                : TlsServerCredentials.create(
                        tls.certificateChain().toFile(), tls.privateKey().toFile());
    }

    static VonkException cannotStart(String reason, @Nullable Throwable cause) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, "CANNOT_START_SERVER", reason, cause);
    }

    private static ThreadFactory threads(String name) {
        return Thread.ofPlatform()
                .name(name, 0)
                .daemon()
                .stackSize(Limits.STACK_BYTES)
                .factory();
    }
}
