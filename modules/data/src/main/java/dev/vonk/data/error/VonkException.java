package dev.vonk.data.error;

import dev.vonk.data.Limits;
import org.jspecify.annotations.Nullable;

/// Every failure that a user can cause: Spark's name for the condition, and a message in our own words.
public final class VonkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /// Which of Spark's exception classes a client raises.
    public enum Kind {
        PARSE,
        ANALYSIS,
        ARITHMETIC,
        NUMBER_FORMAT,
        DATE_TIME,
        INDEX_OUT_OF_BOUNDS,
        ILLEGAL_ARGUMENT,
        NO_SUCH_ELEMENT,
        UNSUPPORTED,
        RUNTIME,
        /// Python code raised an exception, whose traceback is the whole message.
        PYTHON,
        /// A job failed for a reason outside the query: a file, memory, a cancellation, a fault of ours.
        EXECUTION
    }

    private final Kind kind;
    private final String condition;
    private final String reason;
    private transient @Nullable Origin origin;

    public VonkException(Kind kind, String condition, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.kind = kind;
        this.condition = condition;
        this.reason = reason;
    }

    public VonkException(Kind kind, String condition, String reason) {
        this(kind, condition, reason, null);
    }

    public static VonkException parse(String condition, String reason) {
        return new VonkException(Kind.PARSE, condition, reason);
    }

    public static VonkException analysis(String condition, String reason) {
        return new VonkException(Kind.ANALYSIS, condition, reason);
    }

    public static VonkException arithmetic(String condition, String reason) {
        return new VonkException(Kind.ARITHMETIC, condition, reason);
    }

    public static VonkException execution(String condition, String reason, @Nullable Throwable cause) {
        return new VonkException(Kind.EXECUTION, condition, reason, cause);
    }

    /// Refuses, by name, something that Spark has and Vonk does not.
    public static VonkException unsupported(String feature) {
        return new VonkException(Kind.UNSUPPORTED, "UNSUPPORTED_FEATURE", "Vonk does not support " + feature + " yet.");
    }

    /// What to show a user for any failure: one that no user can cause is reported as a fault of ours.
    public static VonkException from(Throwable failure) {
        return switch (failure) {
            case VonkException known -> known;
            case OutOfMemoryError _ ->
                execution("UNABLE_TO_ACQUIRE_MEMORY", "Vonk ran out of memory. Give it more with --memory.", failure);
            case StackOverflowError _ -> execution(Limits.TOO_COMPLEX, "The query is nested too deeply.", failure);
            default -> execution("INTERNAL_ERROR", "A fault in Vonk stopped the query: " + failure, failure);
        };
    }

    /// Places the error in the query, unless it has a place already: the innermost one is the most exact.
    public VonkException at(@Nullable Origin place) {
        if (origin == null) {
            origin = place == null ? null : place.withoutSecrets();
        }
        return this;
    }

    public Kind kind() {
        return kind;
    }

    public String condition() {
        return condition;
    }

    public @Nullable String sqlState() {
        return SqlStates.of(condition);
    }

    /// The message alone, with no condition, state or place.
    public String reason() {
        return reason;
    }

    public @Nullable Origin origin() {
        return origin;
    }

    @Override
    public String getMessage() {
        if (kind == Kind.PYTHON) {
            return reason;
        }
        String state = sqlState();
        return "[" + condition + "] " + reason + (state == null ? "" : " SQLSTATE: " + state)
                + (origin == null ? "" : "\n" + origin.describe());
    }
}
