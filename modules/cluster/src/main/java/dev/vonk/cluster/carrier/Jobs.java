package dev.vonk.cluster.carrier;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.wire.Failure;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.error.VonkException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// Waits for Spark's jobs, and says in our terms why one failed.
public final class Jobs {
    private static final long CANCELLATION_CHECK_MILLIS = 20;

    private Jobs() {}

    /// However it ends, the job's tasks have stopped. `check` is called now and then, and cancels by throwing.
    public static void await(Carrier.Submitted job, Runnable check, Wire wire) {
        boolean succeeded = false;
        try {
            while (!succeeded) {
                check.run();
                try {
                    var _ = job.end().get(CANCELLATION_CHECK_MILLIS, TimeUnit.MILLISECONDS);
                    succeeded = true;
                } catch (TimeoutException _) {
                    // Time for the next check.
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw VonkException.execution("OPERATION_CANCELED", "The wait for the cluster was interrupted.", e);
        } catch (ExecutionException e) {
            check.run();
            throw explain(requireNonNull(e.getCause()), wire);
        } finally {
            if (!succeeded) {
                job.cancel();
            }
        }
    }

    private static VonkException explain(Throwable failure, Wire wire) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TaskFailed task) {
                return VonkException.from(Failure.decode(task.failure()).open(wire));
            }
        }
        String text = String.valueOf(failure.getMessage());
        if (text.contains(UnsupportedClassVersionError.class.getName())) {
            return VonkException.execution(
                    "EXECUTOR_JAVA_TOO_OLD",
                    "An executor runs on a Java older than 25, which cannot load Vonk. Point"
                            + " spark.executorEnv.JAVA_HOME at a JDK 25 on the cluster's machines. On YARN one can"
                            + " travel with the job, in spark.yarn.dist.archives, and on Kubernetes it belongs in the"
                            + " image.",
                    failure);
        }
        return VonkException.execution(
                "JOB_ABORTED",
                "The cluster gave the job up. " + text.lines().findFirst().orElse(""),
                failure);
    }
}
