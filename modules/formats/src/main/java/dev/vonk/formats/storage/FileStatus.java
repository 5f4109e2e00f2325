package dev.vonk.formats.storage;

/// A file or a folder at one moment.
///
/// @param version differs whenever the file has been replaced: the inode and the exact time, or the ETag. It is empty
///     if it is not known.
public record FileStatus(Location location, boolean isFolder, long size, long modifiedMillis, String version) {
    public String name() {
        return location.name();
    }

    /// Whether `now` can still be this file.
    public boolean matches(FileStatus now) {
        return size == now.size && (version.isEmpty() || version.equals(now.version));
    }
}
