package dev.vonk.connect.session;

import dev.vonk.connect.translate.ClientState;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What the server holds for one client's session.
public final class ClientSession {
    private final String id;
    private final Session engineSession;
    private final String serverSideId;
    private final ClientState state = new ClientState();
    private final Map<String, Operation> operations = new ConcurrentHashMap<>();

    /// A client that is told its operation is unknown sends the plan again, which must not repeat a write.
    private final Recent<String, Boolean> abandoned = new Recent<>(10_000);

    private final Recent<String, VonkException> errors = new Recent<>(100);
    private volatile long usedAt = System.nanoTime();
    private volatile boolean closed;

    public ClientSession(String id, Session engineSession) {
        this.id = id;
        this.engineSession = engineSession;
        this.serverSideId = uniqueId();
    }

    public String id() {
        return id;
    }

    /// Differs when the same client id names a new session, as after a restart, so that the client can tell.
    public String serverSideId() {
        return serverSideId;
    }

    public Session engineSession() {
        return engineSession;
    }

    public ClientState state() {
        return state;
    }

    public Operation begin(String operationId, Set<String> tags, boolean reattachable) {
        requireNotAbandoned(operationId);
        Operation operation = new Operation(this, operationId, tags, reattachable);
        if (operations.putIfAbsent(operationId, operation) != null) {
            throw Sessions.error(
                    "INVALID_HANDLE.OPERATION_ALREADY_EXISTS", "The operation " + operationId + " has already begun.");
        }
        if (closed) {
            operation.close();
        }
        return operation;
    }

    public @Nullable Operation find(String operationId) {
        return operations.get(operationId);
    }

    public Operation reattachable(String operationId) {
        requireNotAbandoned(operationId);
        Operation operation = operations.get(operationId);
        if (operation == null) {
            throw Sessions.error("INVALID_HANDLE.OPERATION_NOT_FOUND", "There is no operation " + operationId + ".");
        }
        if (!operation.isReattachable()) {
            throw Sessions.error(
                    "INVALID_CURSOR.NOT_REATTACHABLE",
                    "The operation " + operationId + " was not begun as reattachable.");
        }
        return operation;
    }

    /// Returns the ids of the operations that were stopped.
    public List<String> interrupt(Predicate<Operation> chosen) {
        List<String> stopped = new ArrayList<>();
        for (Operation operation : operations.values()) {
            if (chosen.test(operation) && operation.interrupt()) {
                stopped.add(operation.id());
            }
        }
        return stopped;
    }

    /// Returns the id under which the client can fetch the details of `error`.
    public String keep(VonkException error) {
        String errorId = uniqueId();
        errors.put(errorId, error);
        return errorId;
    }

    public @Nullable VonkException takeError(String errorId) {
        return errors.remove(errorId);
    }

    void touch() {
        usedAt = System.nanoTime();
    }

    void forget(Operation operation) {
        operations.remove(operation.id(), operation);
        touch();
    }

    void abandonOperationsDetachedFor(Duration time) {
        for (Operation operation : operations.values()) {
            if (operation.hasBeenDetachedFor(time)) {
                abandoned.put(operation.id(), true);
                operation.close();
            }
        }
    }

    boolean hasBeenIdleFor(Duration time) {
        return operations.isEmpty() && System.nanoTime() - usedAt > time.toNanos();
    }

    public void close() {
        closed = true;
        operations.values().forEach(Operation::close);
        state.close();
        engineSession().close();
    }

    private void requireNotAbandoned(String operationId) {
        if (abandoned.get(operationId) != null) {
            throw Sessions.error(
                    "INVALID_HANDLE.OPERATION_ABANDONED",
                    "The operation " + operationId + " was stopped because its client stayed away too long.");
        }
    }

    /// These ids guard nothing, and a secure random source is slow to start.
    private static String uniqueId() {
        Random random = new Random();
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }
}
