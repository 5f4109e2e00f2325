package dev.vonk.cluster.carrier;

/// What a failed task throws at Spark, and Spark at the driver once it gives the task up.
public final class TaskFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final byte[] failure;

    /// @param failure an encoded [dev.vonk.cluster.wire.Failure]
    public TaskFailed(byte[] failure, String message) {
        super(message, null, false, false);
        this.failure = failure;
    }

    public byte[] failure() {
        return failure;
    }
}
