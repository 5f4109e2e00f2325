package dev.vonk.formats.file;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;

/// A file as it stood when it was listed. A reader that finds another version refuses the file, so equal `DataFile`s
/// hold equal bytes, and can be the keys of a cache.
///
/// @param version as in [FileStatus]. It is empty for a file that a table's log names, which never changes, and whose
///     size alone is checked.
public record DataFile(Location location, long size, long modifiedMillis, String version) {
    public static DataFile of(FileStatus file) {
        return new DataFile(file.location(), file.size(), file.modifiedMillis(), file.version());
    }

    /// The file that is there now.
    public static DataFile at(Location location) {
        try {
            FileStatus file = location.status();
            if (file == null) {
                throw new NoSuchFileException(location.toString());
            }
            return of(file);
        } catch (IOException e) {
            throw FileInput.failure(location, e);
        }
    }

    /// For messages.
    public String path() {
        return location.toString();
    }

    public FileInput open() {
        return new FileInput(asListed());
    }

    /// Fails as [#open] would. A local file that is still as it was need not be opened to tell.
    public void checkUnchanged() {
        if (!location.isLocal()
                || !Files.isReadable(location.localPath())
                || !asListed().matches(at(location).asListed())) {
            open().close();
        }
    }

    private FileStatus asListed() {
        return new FileStatus(location, false, size, modifiedMillis, version);
    }
}
