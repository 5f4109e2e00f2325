package dev.vonk.libraries;

import java.nio.file.Files;
import java.nio.file.Path;

/// Where Vonk keeps things for its user. The launcher and the Python package follow the same variables.
public final class UserFolders {
    private UserFolders() {}

    /// For what Vonk can make again.
    public static Path cache() {
        return folder("XDG_CACHE_HOME", ".cache");
    }

    /// For what should outlive a run, but is no loss if it does not.
    public static Path state() {
        return folder("XDG_STATE_HOME", ".local/state");
    }

    private static Path folder(String variable, String inHome) {
        String given = System.getenv().getOrDefault(variable, "");
        return (given.isBlank() ? home().resolve(inHome) : Path.of(given)).resolve("vonk");
    }

    /// YARN gives its containers `/home/` for `$HOME`, which is not theirs.
    private static Path home() {
        String home = System.getenv().getOrDefault("HOME", "");
        boolean isOwn = !home.isBlank() && (Files.isWritable(Path.of(home)) || Files.notExists(Path.of(home)));
        return Path.of(isOwn ? home : System.getProperty("user.home"));
    }
}
