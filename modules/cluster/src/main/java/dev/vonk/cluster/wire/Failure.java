package dev.vonk.cluster.wire;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import org.jspecify.annotations.Nullable;

/// What a task threw, on its way to the driver.
///
/// @param thrown serialised, or null if it could not be
/// @param text stands in for it if need be
/// @param isFinal whether another attempt would fail in the same way, as a division by zero does
public record Failure(
        String executor,
        byte @Nullable [] thrown,
        String text,
        @Nullable Origin origin,
        boolean isFinal) {
    private record Thrown(Throwable throwable) {}

    public static Failure of(Throwable failure, String executor, Wire wire) {
        Throwable told = failure instanceof OutOfMemoryError
                ? VonkException.execution(
                        "UNABLE_TO_ACQUIRE_MEMORY",
                        "Executor " + executor + " ran out of memory. Give it more with spark.executor.memory.",
                        failure)
                : failure;
        VonkException known = told instanceof VonkException ours ? ours : null;
        byte[] thrown = serialize(told, wire);
        if (thrown == null && known != null) {
            thrown = serialize(new VonkException(known.kind(), known.condition(), known.reason()), wire);
        }
        boolean isFinal = known != null
                && known.kind() != VonkException.Kind.EXECUTION
                && known.kind() != VonkException.Kind.PYTHON;
        return new Failure(executor, thrown, told.toString(), known == null ? null : known.origin(), isFinal);
    }

    private static byte @Nullable [] serialize(Throwable failure, Wire wire) {
        try {
            return wire.encode(new Thrown(failure));
        } catch (RuntimeException _) {
            return null;
        }
    }

    public byte[] encode() {
        return Wire.encodePlain(this);
    }

    public static Failure decode(byte[] bytes) {
        return Wire.decodePlain(bytes, Failure.class);
    }

    public Throwable open(Wire wire) {
        try {
            Throwable failure =
                    thrown == null ? new RuntimeException(text) : wire.decode(thrown, Thrown.class).throwable;
            return failure instanceof VonkException known ? known.at(origin) : failure;
        } catch (RuntimeException unreadable) {
            return new RuntimeException(text, unreadable);
        }
    }
}
