package dev.vonk.connect.service;

import com.google.protobuf.MessageLite;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.session.ResponseChannel;
import dev.vonk.data.error.VonkException;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One gRPC call: it hands each request to the service, and carries the answer or the error back.
final class Exchange extends ServerCall.Listener<byte[]> implements ResponseChannel {
    /// What may wait in the network's queue. More than one batch, so that the socket never runs dry between two.
    private static final int QUEUED_BYTES = 2 * ResultSender.BATCH_BYTES;

    /// What the service does with a call's requests.
    interface Handler {
        void onRequest(byte[] request);

        /// The client has sent its last request.
        default void onEnd() {}
    }

    private final ServerCall<byte[], MessageLite> call;
    private final Executor executor;
    private final Handler handler;
    private volatile @Nullable ClientSession session;
    private volatile @Nullable Operation operation;
    private volatile boolean cancelled;
    private volatile boolean closed;
    private boolean headersSent;

    Exchange(ServerCall<byte[], MessageLite> call, Executor executor, Function<Exchange, Handler> handlers) {
        this.call = call;
        this.executor = executor;
        this.handler = handlers.apply(this);
        call.setOnReadyThreshold(QUEUED_BYTES);
        call.request(1);
    }

    /// From here on, an error's details are kept in `owner` for the client to fetch.
    ClientSession belongsTo(ClientSession owner) {
        session = owner;
        return owner;
    }

    /// Makes this call carry the responses of `running` that follow `lastResponseId`.
    void follow(Operation running, @Nullable String lastResponseId) {
        operation = running;
        running.attach(this, lastResponseId);
        if (cancelled) {
            running.detach(this);
        }
    }

    @Override
    public void onMessage(byte[] request) {
        run(executor, () -> handler.onRequest(request));
        if (!call.getMethodDescriptor().getType().clientSendsOneMessage()) {
            call.request(1);
        }
    }

    /// Runs a step of the answer on `threads`. If it fails, so does the call.
    void run(Executor threads, Runnable step) {
        threads.execute(() -> guard(step));
    }

    @Override
    public void onHalfClose() {
        guard(handler::onEnd);
    }

    @Override
    public void onReady() {
        Operation running = operation;
        if (running != null) {
            running.sendWhatFits();
        }
    }

    @Override
    public void onCancel() {
        cancelled = true;
        Operation running = operation;
        if (running != null) {
            running.detach(this);
        }
    }

    @Override
    public boolean isReady() {
        return call.isReady();
    }

    @Override
    public synchronized void send(MessageLite response) {
        if (closed) {
            return;
        }
        if (!headersSent) {
            headersSent = true;
            call.sendHeaders(new Metadata());
        }
        call.sendMessage(response);
    }

    @Override
    public void complete() {
        close(Status.OK, new Metadata());
    }

    @Override
    public void fail(Throwable failure) {
        Metadata trailers = new Metadata();
        close(ErrorReports.status(VonkException.from(failure), session, trailers), trailers);
    }

    private synchronized void close(Status status, Metadata trailers) {
        if (!closed) {
            closed = true;
            call.close(status, trailers);
        }
    }

    private void guard(Runnable step) {
        try {
            if (!closed) {
                step.run();
            }
        } catch (RuntimeException | Error failure) {
            fail(failure);
        }
    }
}
