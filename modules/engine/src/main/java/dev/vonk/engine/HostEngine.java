package dev.vonk.engine;

import org.jspecify.annotations.Nullable;

/// The engine of the command that runs a job in its own process. The job's sessions are on it, and so have the
/// command line's settings and show in its web UI.
public final class HostEngine {
    private static volatile @Nullable Engine engine;

    private HostEngine() {}

    public static void set(Engine host) {
        engine = host;
    }

    public static @Nullable Engine get() {
        return engine;
    }
}
