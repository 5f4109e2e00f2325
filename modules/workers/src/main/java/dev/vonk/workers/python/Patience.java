package dev.vonk.workers.python;

import dev.vonk.plan.physical.PythonSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// Tells a worker that hangs from one that has much to do: it uses next to no processor time.
final class Patience {
    /// Timers and idle threads use less than one part in this many of a core.
    private static final int BUSY_SHARE = 100;

    private final Worker worker;
    private final Duration idle;
    private final Duration stall;
    private long heardAt = System.nanoTime();
    private long sampledAt;
    private @Nullable Duration sampled;

    Patience(Worker worker, PythonSettings settings) {
        this.worker = worker;
        idle = Duration.ofSeconds(settings.idleSeconds());
        stall = Duration.ofMillis(settings.stallMillis());
    }

    void renew() {
        heardAt = System.nanoTime();
        sampled = null;
    }

    /// What is wrong with the worker, once it has been silent for too long.
    @Nullable
    String complaint() {
        long now = System.nanoTime();
        Duration silence = Duration.ofNanos(now - heardAt);
        if (idle.isPositive() && silence.compareTo(idle) > 0) {
            return "gave no result for " + idle.toSeconds() + " seconds, and was stopped.";
        }
        // Asking the system is slow, so short waits go without.
        if (sampled == null
                ? silence.toSeconds() > 0
                : Duration.ofNanos(now - sampledAt).compareTo(stall) > 0) {
            Duration used = worker.processorTime();
            if (sampled != null && used.minus(sampled).abs().compareTo(stall.dividedBy(BUSY_SHARE)) < 0) {
                return "neither answered nor computed for " + stall.toSeconds()
                        + " seconds, and was stopped. If it is meant to wait, raise spark.vonk.python.stallTimeout.";
            }
            sampled = used;
            sampledAt = now;
        }
        return null;
    }
}
