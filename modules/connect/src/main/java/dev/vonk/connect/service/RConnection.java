package dev.vonk.connect.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.session.ResponseChannel;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.connect.translate.Translation;
import dev.vonk.connect.translate.Uploads;
import dev.vonk.data.Limits;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import dev.vonk.workers.arrow.ArrowWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.jspecify.annotations.Nullable;

/// One R session, which lasts as long as its socket. `r/vonk/R/connection.R` is the other end.
///
/// A frame is a tag, a length and that many bytes. The client sends one request at a time, and each answer ends with
/// END or ERROR. The socket is read meanwhile, so that a query stops when its client says so, or is gone.
public final class RConnection implements AutoCloseable {
    /// The first request, and the only one that a stranger can make.
    private static final int TOKEN = 'T';
    /// A `Plan` to run.
    private static final int EXECUTE = 'P';
    /// The `Plan` of a new DataFrame, answered by what [#describe] says of each column as TEXT, and by DATA with
    /// no rows.
    private static final int SCHEMA = 'S';
    /// A `Plan`, answered by the number of its partitions as TEXT.
    private static final int PARTITIONS = 'N';
    private static final int ANALYZE = 'A';
    private static final int CONFIGURE = 'C';
    /// An Arrow stream to keep, answered by the TEXT by which plans refer to it.
    private static final int UPLOAD = 'U';
    /// Stops the running request, and has no answer of its own.
    private static final int INTERRUPT = 'I';

    /// An Arrow stream.
    private static final int DATA = 'D';
    /// One of Spark Connect's responses.
    private static final int MESSAGE = 'M';
    /// Strings, each ended by a zero.
    private static final int TEXT = 'T';
    private static final int END = 'E';
    /// The condition and the message, as in TEXT.
    private static final int ERROR = 'X';

    private static final int LONGEST_TOKEN = 4096;
    private static final int TOKEN_WAIT_MILLIS = 10_000;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final ExecutorService requests = Executors.newSingleThreadExecutor(Thread.ofPlatform()
            .name("vonk-r")
            .daemon()
            .stackSize(Limits.STACK_BYTES)
            .factory());
    private volatile @Nullable ClientSession session;

    public RConnection(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    public boolean isAdmitted() {
        return session != null;
    }

    /// Returns when the client has left.
    public void serve(Engine engine, String token) {
        try {
            if (!presents(token)) {
                write(ERROR, text(List.of("UNAUTHENTICATED", "The token is not this server's.")));
                return;
            }
            ClientSession client = new ClientSession(UUID.randomUUID().toString(), engine.newSession());
            session = client;
            write(END, ByteString.EMPTY);
            for (int tag = in.read(); tag >= 0; tag = in.read()) {
                byte[] payload = new byte[in.readInt()];
                in.readFully(payload);
                if (tag == INTERRUPT) {
                    var _ = client.interrupt(_ -> true);
                } else {
                    begin(tag, payload, client);
                }
            }
        } catch (IOException _) {
            // A broken connection ends the session as a closed one does.
        } finally {
            close();
        }
    }

    /// Both the server and the thread that reads call this. The second waits for the first.
    @Override
    public synchronized void close() {
        if (socket.isClosed()) {
            return;
        }
        try {
            socket.close();
        } catch (IOException _) {
            // Nothing is read or written after this either way.
        }
        ClientSession client = session;
        if (client != null) {
            client.close();
        }
        requests.shutdown();
        try {
            // A cancelled write needs a moment to remove its unfinished files.
            var _ = requests.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean presents(String token) throws IOException {
        socket.setSoTimeout(TOKEN_WAIT_MILLIS);
        int length = in.read() == TOKEN ? in.readInt() : -1;
        // The time that this comparison takes depends on the length of its first argument alone.
        boolean right = length > 0
                && length <= LONGEST_TOKEN
                && MessageDigest.isEqual(in.readNBytes(length), token.getBytes(UTF_8));
        socket.setSoTimeout(0);
        return right;
    }

    private void begin(int tag, byte[] payload, ClientSession client) {
        Operation operation = client.begin(UUID.randomUUID().toString(), Set.of(), false);
        operation.attach(new Responses(), null);
        requests.execute(() -> operation.run(() -> answer(tag, payload, client, operation)));
    }

    private void answer(int tag, byte[] payload, ClientSession client, Operation operation) {
        Session engine = client.engineSession();
        Translation translation = new Translation(engine, client.state(), operation.job());
        switch (tag) {
            case EXECUTE -> PlanRunner.run(Wire.decode(Plan.parser(), payload), client, operation);
            case SCHEMA -> {
                Plan plan = Wire.decode(Plan.parser(), payload);
                client.state().pinnedViews().pin(plan.getRoot(), engine);
                StructType schema = engine.schema(translation.plan(plan));
                write(
                        TEXT,
                        text(schema.fields().stream()
                                .flatMap(field -> describe(field).stream())
                                .toList()));
                write(DATA, ByteString.copyFrom(new ArrowWriter(schema, false).stream(List.of())));
            }
            case PARTITIONS -> {
                // Partitions adapt to the data, so only running the plan can tell.
                String id = engine.checkpoint(translation.plan(Wire.decode(Plan.parser(), payload)), operation.job());
                int count =
                        ((Relation.Held) engine.checkpoints().get(id)).rows().partitions();
                engine.checkpoints().remove(id);
                write(TEXT, text(List.of(String.valueOf(count))));
            }
            case ANALYZE ->
                write(
                        MESSAGE,
                        AnalyzeCall.answer(Wire.decode(AnalyzePlanRequest.parser(), payload), client)
                                .toByteString());
            case CONFIGURE ->
                write(
                        MESSAGE,
                        ConfigCall.answer(Wire.decode(ConfigRequest.Operation.parser(), payload), client)
                                .toByteString());
            case UPLOAD -> {
                Uploads.requireRoomFor(payload.length);
                client.state().uploads().put(operation.id(), payload);
                write(TEXT, text(List.of(operation.id())));
            }
            default -> throw Refusals.invalid("it is of no known kind");
        }
    }

    private static List<String> describe(Field field) {
        return List.of(field.name(), field.type().simpleName(), field.type().sql(), String.valueOf(field.nullable()));
    }

    /// R's strings cannot hold a zero.
    private static ByteString text(List<String> strings) {
        StringBuilder all = new StringBuilder();
        strings.forEach(each -> all.append(each.replace("\0", "\\0")).append('\0'));
        return ByteString.copyFromUtf8(all.toString());
    }

    /// Waits for a client that is slow to read, which is how it slows its query.
    private void write(int tag, ByteString payload) {
        synchronized (out) {
            try {
                out.writeByte(tag);
                out.writeInt(payload.size());
                payload.writeTo(out);
                out.flush();
            } catch (IOException _) {
                // The thread that reads finds the connection broken too, and ends the session.
            }
        }
    }

    private final class Responses implements ResponseChannel {
        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void send(MessageLite message) {
            if (message instanceof ExecutePlanResponse response && response.hasArrowBatch()) {
                write(DATA, response.getArrowBatch().getData());
            } else {
                write(MESSAGE, message.toByteString());
            }
        }

        @Override
        public void complete() {
            write(END, ByteString.EMPTY);
        }

        @Override
        public void fail(Throwable failure) {
            VonkException error = VonkException.from(failure);
            write(ERROR, text(List.of(error.condition(), String.valueOf(error.getMessage()))));
        }
    }
}
