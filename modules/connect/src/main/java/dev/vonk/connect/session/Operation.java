package dev.vonk.connect.session;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.jspecify.annotations.Nullable;

/// One ExecutePlan request, from its start until the client has all of its responses.
///
/// One thread produces the responses. They are kept until the client releases them, so that it can go on from where a
/// broken stream left off, and the producer pauses while too many are kept: that is how a slow client slows its query.
public final class Operation {
    private static final long KEPT_BYTES = Math.clamp(Runtime.getRuntime().maxMemory() / 96, 8 << 20, 32 << 20);

    private final ClientSession session;
    private final String id;
    private final Set<String> tags;
    private final boolean reattachable;
    private final Job job = new Job();

    /// A response's id is this operation's, then its number. Numbers count from 0.
    private final String responseIdPrefix;

    private final List<ExecutePlanResponse> kept = new ArrayList<>();
    private long keptBytes;
    private long firstKept;
    private long nextToSend;
    private @Nullable ResponseChannel channel;
    private long detachedAt = System.nanoTime();
    private boolean interrupted;
    private boolean finished;
    private boolean closed;
    private @Nullable Throwable failure;

    Operation(ClientSession session, String id, Set<String> tags, boolean reattachable) {
        this.session = session;
        this.id = id;
        this.tags = tags;
        this.reattachable = reattachable;
        this.responseIdPrefix = id + "/";
    }

    public String id() {
        return id;
    }

    public boolean hasTag(String tag) {
        return tags.contains(tag);
    }

    public List<String> tags() {
        return List.copyOf(tags);
    }

    public Job job() {
        return job;
    }

    boolean isReattachable() {
        return reattachable;
    }

    /// Runs `producer` on this thread. Its outcome follows the responses that it emits.
    public void run(Runnable producer) {
        try {
            producer.run();
            finish(null);
        } catch (RuntimeException | Error e) {
            finish(e);
        }
    }

    /// Pauses the producer until the client has caught up, or fails it if the operation is interrupted.
    public synchronized void awaitRoom() {
        try {
            while (keptBytes >= KEPT_BYTES && !interrupted) {
                wait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            interrupted = true;
        }
        if (interrupted) {
            throw cancelled();
        }
    }

    public synchronized void emit(ExecutePlanResponse.Builder response) {
        if (closed) {
            return;
        }
        kept.add(response.setSessionId(session.id())
                .setServerSideSessionId(session.serverSideId())
                .setOperationId(id)
                .setResponseId(responseIdPrefix + (firstKept + kept.size()))
                .build());
        keptBytes += kept.getLast().getSerializedSize();
        sendWhatFits();
    }

    /// Emits news that later news will replace, and so only to a client that is there and has had all before it.
    public synchronized void offer(ExecutePlanResponse.Builder response) {
        if (!finished && channel != null && nextToSend == firstKept + kept.size()) {
            emit(response);
        }
    }

    /// Sends on `next` what follows `lastResponseId`, or everything if that is null. It replaces any earlier
    /// stream.
    public synchronized void attach(ResponseChannel next, @Nullable String lastResponseId) {
        if (closed) {
            throw cancelled();
        }
        long from = lastResponseId == null ? 0 : numberOf(lastResponseId) + 1;
        if (from < firstKept) {
            throw Sessions.error(
                    "INVALID_CURSOR.POSITION_NOT_AVAILABLE",
                    "The client has already released the responses it asks for.");
        }
        if (channel != null) {
            channel.fail(
                    Sessions.error("INVALID_CURSOR.DISCONNECTED", "Another stream has taken over this operation."));
        }
        channel = next;
        nextToSend = from;
        dropBefore(from);
        sendWhatFits();
    }

    /// The client has left `broken`. Unless it can come back, that ends the operation.
    public synchronized void detach(ResponseChannel broken) {
        if (channel == broken) {
            leaveChannel();
        }
    }

    public synchronized void sendWhatFits() {
        ResponseChannel current = channel;
        if (current == null) {
            return;
        }
        while (nextToSend < firstKept + kept.size()) {
            if (!current.isReady()) {
                return;
            }
            current.send(kept.get((int) (nextToSend++ - firstKept)));
            if (!reattachable) {
                dropBefore(nextToSend);
            }
        }
        if (finished) {
            if (failure == null) {
                current.complete();
            } else {
                current.fail(failure);
            }
            leaveChannel();
        }
    }

    /// The client has everything up to and including this response.
    public synchronized void releaseUntil(String responseId) {
        if (!closed) {
            dropBefore(Math.min(nextToSend, numberOf(responseId) + 1));
        }
    }

    /// Returns whether there was still something to stop.
    synchronized boolean interrupt() {
        if (finished || interrupted) {
            return false;
        }
        interrupted = true;
        job.cancel();
        notifyAll();
        return true;
    }

    /// Stops the query if it still runs, and forgets the operation.
    public synchronized void close() {
        interrupt();
        closed = true;
        dropBefore(firstKept + kept.size());
        if (channel != null) {
            channel.fail(cancelled());
            channel = null;
        }
        session.forget(this);
    }

    synchronized boolean hasBeenDetachedFor(Duration time) {
        return channel == null && System.nanoTime() - detachedAt > time.toNanos();
    }

    private synchronized void finish(@Nullable Throwable outcome) {
        finished = true;
        failure = outcome;
        if (outcome == null && reattachable) {
            emit(ExecutePlanResponse.newBuilder()
                    .setResultComplete(ExecutePlanResponse.ResultComplete.getDefaultInstance()));
        } else {
            sendWhatFits();
        }
    }

    private void leaveChannel() {
        channel = null;
        detachedAt = System.nanoTime();
        if (!reattachable) {
            close();
        }
    }

    private void dropBefore(long number) {
        for (; firstKept < number; firstKept++) {
            keptBytes -= kept.removeFirst().getSerializedSize();
        }
        notifyAll();
    }

    private long numberOf(String responseId) {
        try {
            if (responseId.startsWith(responseIdPrefix)) {
                long number = Long.parseLong(responseId.substring(responseIdPrefix.length()));
                if (number >= 0 && number < firstKept + kept.size()) {
                    return number;
                }
            }
        } catch (NumberFormatException _) {
            // It is not one of ours, like any other id that reaches the error below.
        }
        throw Sessions.error("INVALID_CURSOR.POSITION_NOT_FOUND", "This operation has no response " + responseId + ".");
    }

    private static VonkException cancelled() {
        return VonkException.execution("OPERATION_CANCELED", "The operation was cancelled.", null);
    }
}
