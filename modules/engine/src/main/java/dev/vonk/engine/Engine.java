package dev.vonk.engine;

import dev.vonk.data.Settings;

/// What the sessions of one process share: threads, memory and the folder for temporary files.
public final class Engine implements AutoCloseable {
    /// Operators may use a share of the JVM's heap. Sessions start with `settings`.
    public Engine(Settings settings) {}

    public Session newSession() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
