package dev.vonk.app.system;

import java.nio.file.Path;

/// Where Vonk keeps things for its user.
public final class UserFolders {
    private UserFolders() {}

    /// For what should outlive a run, but is no loss if it does not.
    public static Path state() {
        String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return (state.isEmpty() ? Path.of(home, ".local", "state") : Path.of(state)).resolve("vonk");
    }
}
