package dev.vonk.formats.file;

/// What a write does about the files that its folder holds at the moment of the commit.
public enum WriteMode {
    ERROR_IF_EXISTS,
    IGNORE,
    APPEND,
    OVERWRITE,
    /// Replaces only the partitions that the write has rows for.
    OVERWRITE_PARTITIONS;

    public static WriteMode of(boolean overwrite) {
        return overwrite ? OVERWRITE : APPEND;
    }

    boolean needsVacancy() {
        return this == ERROR_IF_EXISTS || this == IGNORE;
    }
}
