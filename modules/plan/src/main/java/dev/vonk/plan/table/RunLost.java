package dev.vonk.plan.table;

/// Thrown by a [SplitReader] that was told to pass over damaged files, when it finds its current run damaged. The scan
/// drops the run, and goes on to the next.
public final class RunLost extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunLost(Throwable cause) {
        super(cause);
    }
}
