package dev.vonk.connect.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.security.MessageDigest;

/// Ends every call that does not carry the server's token, before any of its messages is decoded.
public final class TokenCheck implements ServerInterceptor {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final byte[] expected;

    public TokenCheck(String token) {
        expected = ("Bearer " + token).getBytes(UTF_8);
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        String presented = headers.get(AUTHORIZATION);
        // The time that this comparison takes depends on the length of its first argument alone.
        if (presented != null && MessageDigest.isEqual(presented.getBytes(UTF_8), expected)) {
            return next.startCall(call, headers);
        }
        call.close(
                Status.UNAUTHENTICATED.withDescription(
                        presented == null
                                ? "This server needs a token. Add ;token=... to the address, or set"
                                        + " SPARK_CONNECT_AUTHENTICATE_TOKEN."
                                : "The token is not this server's."),
                new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
