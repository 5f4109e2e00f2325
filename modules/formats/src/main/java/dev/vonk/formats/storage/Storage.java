package dev.vonk.formats.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One kind of store. Callers use the methods of [Location], which say what each of these promises.
public interface Storage {
    @Nullable
    FileStatus status(Location location) throws IOException;

    List<FileStatus> list(Location folder) throws IOException;

    /// All files at any depth in any order, or null unless that is quicker than listing folder by folder.
    default @Nullable List<FileStatus> listAllFiles(Location folder) throws IOException {
        return null;
    }

    RangeReader open(FileStatus file) throws IOException;

    OutputStream create(Location file) throws IOException;

    void put(Location file, byte[] content) throws IOException;

    boolean canPutIfAbsent(Location file) throws IOException;

    boolean putIfAbsent(Location file, byte[] content) throws IOException;

    void createFolders(Location folder) throws IOException;

    void rename(Location from, Location to) throws IOException;

    void delete(Location location) throws IOException;

    void deleteIfEmpty(Location folder) throws IOException;
}
