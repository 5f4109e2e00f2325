package dev.vonk.formats.storage;

import java.io.IOException;

/// The file at a location is no longer the one that was listed.
public final class FileChangedException extends IOException {
    private static final long serialVersionUID = 1;

    public FileChangedException(Location file) {
        super(file + " changed after it was listed");
    }
}
