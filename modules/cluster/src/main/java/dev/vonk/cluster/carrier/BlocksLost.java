package dev.vonk.cluster.carrier;

/// Blocks could not be fetched. Within a task Spark has taken note, whatever becomes of this exception.
public final class BlocksLost extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String executor;

    /// @param executor that should have had them, or empty if none was known to
    public BlocksLost(String executor, Throwable cause) {
        super(cause.getMessage(), cause);
        this.executor = executor;
    }

    public String executor() {
        return executor;
    }
}
