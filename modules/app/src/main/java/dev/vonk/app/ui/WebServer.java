package dev.vonk.app.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.vonk.data.Limits;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Serves the pages and their data, on loopback only.
final class WebServer implements AutoCloseable {
    /// Not `localhost`: a browser would try ::1 first, where another user could listen and read the token.
    static final String HOST = "127.0.0.1";

    private static final int LARGEST_REQUEST = 1 << 20;
    private static final String JSON_TYPE = "application/json";
    private static final Pattern FILE = Pattern.compile("/((?:[a-z]+/)?[a-z-]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
    /// The second and the third of these are where Spark has them.
    private static final List<String> METRICS = List.of("/metrics", "/metrics/prometheus", "/metrics/prometheus/");
    /// With trusted types and no policy for them, the browser itself refuses to make markup of any text.
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final Runs runs;
    private final Access access;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("vonk-web-", 0)
            .daemon()
            .stackSize(Limits.STACK_BYTES)
            .factory());

    private record Response(int status, String type, byte[] body) {
        static Response json(int status, Object value) {
            return new Response(status, JSON_TYPE, Json.CODEC.toJson(value).getBytes(UTF_8));
        }
    }

    /// Apart, so that it is loaded by the first request.
    private static final class Json {
        static final Gson CODEC = new Gson();
    }

    /// With `port` 0, on any free one.
    WebServer(Runs runs, int port, @Nullable String token) throws IOException {
        this.runs = runs;
        access = new Access(token);
        // Otherwise a response's body waits for the client to acknowledge its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(HOST), port), 0, "/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response;
            try {
                response = respond(exchange);
            } catch (Refusal refusal) {
                response = Response.json(refusal.status, Map.of("error", String.valueOf(refusal.getMessage())));
            } catch (RuntimeException | IOException | Error failure) {
                response = Response.json(
                        500, Map.of("error", VonkException.from(failure).reason()));
            }
            Headers headers = exchange.getResponseHeaders();
            HEADERS.forEach(headers::set);
            headers.set("Content-Type", response.type + "; charset=utf-8");
            if (response.status == 401) {
                headers.set("WWW-Authenticate", "Bearer");
            }
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(response.status, head ? -1 : response.body.length);
            if (!head) {
                exchange.getResponseBody().write(response.body);
            }
        }
    }

    private Response respond(HttpExchange exchange) throws IOException {
        Headers request = exchange.getRequestHeaders();
        String path = exchange.getRequestURI().getRawPath();
        String method = exchange.getRequestMethod();
        access.requireLocalName(request);
        boolean reads = method.equals("GET") || method.equals("HEAD");
        Matcher file = FILE.matcher(path.equals("/") ? "/index.html" : path);
        if (reads && file.matches()) {
            return file(file.group(1), Objects.requireNonNull(TYPES.get(file.group(2))));
        }
        access.requireTrust(request);
        List<String> steps = List.of(path.split("/"));
        if (reads && METRICS.contains(path) && runs instanceof Runs.Live live) {
            return new Response(
                    200,
                    "text/plain; version=0.0.4",
                    Prometheus.text(live.open(Runs.Live.ID).status()).getBytes(UTF_8));
        } else if (!path.startsWith("/api/") || steps.size() < 3) {
            throw Refusal.notFound("There is no such page.");
        } else if (reads) {
            return Response.json(200, new Api(runs).get(steps.subList(2, steps.size()), parameters(exchange)));
        } else if (!method.equals("POST")) {
            throw new Refusal(405, "Only GET and POST are served.");
        }
        access.requireJson(request);
        return Response.json(
                200,
                path.equals("/api/layout")
                        ? GraphLayout.of(graph(exchange))
                        : new Api(runs).post(steps.subList(2, steps.size())));
    }

    private static Response file(String name, String type) throws IOException {
        try (InputStream content = WebServer.class.getResourceAsStream(name)) {
            if (content == null) {
                throw Refusal.notFound("There is no such page.");
            }
            return new Response(200, type, content.readAllBytes());
        }
    }

    private static GraphLayout.Graph graph(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(LARGEST_REQUEST + 1);
        if (body.length > LARGEST_REQUEST) {
            throw new Refusal(413, "A request may have " + LARGEST_REQUEST + " bytes at most.");
        }
        try {
            return Objects.requireNonNull(Json.CODEC.fromJson(new String(body, UTF_8), GraphLayout.Graph.class));
        } catch (RuntimeException _) {
            throw new Refusal(400, "This is not a graph to lay out.");
        }
    }

    private static Map<String, String> parameters(HttpExchange exchange) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                .split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                parameters.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return parameters;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
