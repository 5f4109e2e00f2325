package dev.vonk.connect.session;

import com.google.protobuf.MessageLite;

/// The stream on which a client is, for the moment, receiving an operation's responses.
public interface ResponseChannel {
    /// Whether a response would leave now, rather than pile up in memory.
    boolean isReady();

    void send(MessageLite response);

    void complete();

    void fail(Throwable failure);
}
