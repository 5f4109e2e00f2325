package dev.vonk.connect.session;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;

/// The open sessions of a server, each known by its user and its id. What clients leave behind expires.
public final class Sessions implements AutoCloseable {
    private static final Duration LONGEST_SWEEP_PERIOD = Duration.ofSeconds(30);

    private record Key(String user, String sessionId) {}

    private final Engine engine;
    private final Duration idleLimit;
    private final Duration detachedLimit;
    private final Map<Key, ClientSession> open = new HashMap<>();

    /// Why each session ended, so that its client hears of it rather than going on in an empty one.
    private final Recent<Key, String> ended = new Recent<>(10_000);

    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("vonk-sweeper").daemon().factory());

    public Sessions(Engine engine) {
        this.engine = engine;
        Settings settings = engine.newSession().settings();
        idleLimit = settings.get(Setting.SESSION_TIMEOUT);
        detachedLimit = settings.get(Setting.DETACHED_TIMEOUT);
        // Not Duration.dividedBy, whose first call sets up BigDecimal, and takes longer than opening the port.
        Duration shortest = Collections.min(List.of(idleLimit, detachedLimit));
        long period = Math.min(LONGEST_SWEEP_PERIOD.toNanos(), TimeUnit.NANOSECONDS.convert(shortest) / 4);
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, period, period, TimeUnit.NANOSECONDS);
    }

    /// The session, begun if this is its first call. `observedId` is the server-side id that the client last saw,
    /// if any.
    public synchronized ClientSession open(UserContext user, String sessionId, String observedId) {
        Key key = new Key(user.getUserId(), sessionId);
        if (sessionId.isEmpty()) {
            throw error("INVALID_HANDLE.FORMAT", "The request names no session.");
        }
        if (observedId.isEmpty() && !open.containsKey(key) && ended.get(key) == null) {
            open.put(key, new ClientSession(sessionId, engine.newSession()));
        }
        return existing(user, sessionId, observedId);
    }

    public synchronized ClientSession existing(UserContext user, String sessionId, String observedId) {
        ClientSession session = find(user, sessionId);
        String reason = ended.get(new Key(user.getUserId(), sessionId));
        if (reason != null) {
            throw error("INVALID_HANDLE.SESSION_CLOSED", "The session " + reason + ". Create a new one.");
        }
        if (!observedId.isEmpty() && (session == null || !observedId.equals(session.serverSideId()))) {
            throw error(
                    "INVALID_HANDLE.SESSION_CHANGED",
                    "The server no longer has this session: it may have been restarted. Create a new one.");
        }
        if (session == null) {
            throw error("INVALID_HANDLE.SESSION_NOT_FOUND", "There is no session " + sessionId + ".");
        }
        return session;
    }

    public synchronized @Nullable ClientSession find(UserContext user, String sessionId) {
        ClientSession session = open.get(new Key(user.getUserId(), sessionId));
        if (session != null) {
            session.touch();
        }
        return session;
    }

    /// With `allowReconnect`, the same id may begin a new session.
    public synchronized void release(UserContext user, String sessionId, boolean allowReconnect) {
        end(new Key(user.getUserId(), sessionId), allowReconnect ? null : "was stopped");
    }

    @Override
    public synchronized void close() {
        sweeper.shutdownNow();
        List.copyOf(open.keySet()).forEach(key -> end(key, "ended with its server"));
    }

    static VonkException error(String condition, String reason) {
        return VonkException.execution(condition, reason, null);
    }

    private synchronized void sweep() {
        Map.copyOf(open).forEach((key, session) -> {
            session.abandonOperationsDetachedFor(detachedLimit);
            if (session.hasBeenIdleFor(idleLimit)) {
                end(key, "was idle for longer than " + Setting.SESSION_TIMEOUT.key() + " allows");
            }
        });
    }

    private void end(Key key, @Nullable String reason) {
        ClientSession session = open.remove(key);
        if (session != null) {
            session.close();
            if (reason != null) {
                ended.put(key, reason);
            }
        }
    }
}
