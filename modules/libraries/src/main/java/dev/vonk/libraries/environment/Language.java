package dev.vonk.libraries.environment;

import java.util.Locale;

/// What a library is for. Each language has its own installer, and is resolved apart from the others.
public enum Language {
    PYTHON("Python"),
    JAVA("Java"),
    R("R");

    private final String title;

    Language(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /// Its name in `vonk.toml`, in the lock file and in settings.
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
