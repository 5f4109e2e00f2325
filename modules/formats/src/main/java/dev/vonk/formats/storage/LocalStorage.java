package dev.vonk.formats.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The local disk.
public enum LocalStorage implements Storage {
    INSTANCE;

    /// Waits until a file's content, or a folder's entries, are on disk.
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    /// The names in a folder, sorted.
    public static List<String> names(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            entries.forEach(entry -> names.add(String.valueOf(entry.getFileName())));
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getMessage(), e);
        }
        names.sort(null);
        return names;
    }

    @Override
    public @Nullable FileStatus status(Location location) throws IOException {
        try {
            BasicFileAttributes facts = Files.readAttributes(location.localPath(), BasicFileAttributes.class);
            long nanos = facts.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return new FileStatus(
                    location, facts.isDirectory(), facts.size(), nanos / 1_000_000, facts.fileKey() + "@" + nanos);
        } catch (NoSuchFileException _) {
            return null;
        } catch (FileSystemException e) {
            if (Files.isRegularFile(location.parent().localPath())) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public List<FileStatus> list(Location folder) throws IOException {
        return statuses(folder, names(folder.localPath()));
    }

    /// Of those of a folder's entries that are still there.
    public List<FileStatus> statuses(Location folder, List<String> names) throws IOException {
        return Parallel.map(true, names, name -> Optional.ofNullable(status(folder.child(name)))).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public RangeReader open(FileStatus file) throws IOException {
        Reader reader = new Reader(file, FileChannel.open(file.location().localPath()));
        try {
            reader.checkUnchanged();
            return reader;
        } catch (IOException e) {
            reader.close();
            throw e;
        }
    }

    @Override
    public OutputStream create(Location file) throws IOException {
        createFolders(file.parent());
        return new BufferedOutputStream(Files.newOutputStream(file.localPath())) {
            @Override
            public void close() throws IOException {
                super.close();
                sync(file.localPath());
                sync(file.parent().localPath());
            }
        };
    }

    @Override
    public void put(Location file, byte[] content) throws IOException {
        Path draft = draftOf(file);
        try {
            sync(Files.write(draft, content));
            Files.move(draft, file.localPath(), ATOMIC_MOVE);
            sync(file.parent().localPath());
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public boolean canPutIfAbsent(Location file) {
        return true;
    }

    /// A rename would replace the winner's file. A hard link fails if its name is taken.
    @Override
    public boolean putIfAbsent(Location file, byte[] content) throws IOException {
        Path draft = draftOf(file);
        try {
            sync(Files.write(draft, content));
            Files.createLink(file.localPath(), draft);
            sync(file.parent().localPath());
            return true;
        } catch (FileAlreadyExistsException _) {
            return false;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public void createFolders(Location folder) throws IOException {
        if (!Files.isDirectory(folder.localPath())) {
            createFolders(folder.parent());
            Files.createDirectories(folder.localPath());
            sync(folder.parent().localPath());
        }
    }

    @Override
    public void rename(Location from, Location to) throws IOException {
        createFolders(to.parent());
        Files.move(from.localPath(), to.localPath(), ATOMIC_MOVE);
        sync(to.parent().localPath());
    }

    @Override
    public void delete(Location location) throws IOException {
        Path path = location.localPath();
        try {
            if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
                for (String name : names(path)) {
                    delete(location.child(name));
                }
            }
            Files.delete(path);
        } catch (NoSuchFileException _) {
            // Another process has cleared it away.
        }
    }

    @Override
    public void deleteIfEmpty(Location folder) throws IOException {
        try {
            if (Files.isDirectory(folder.localPath(), NOFOLLOW_LINKS)) {
                Files.deleteIfExists(folder.localPath());
            }
        } catch (DirectoryNotEmptyException _) {
            // It stays.
        }
    }

    private Path draftOf(Location file) throws IOException {
        createFolders(file.parent());
        return file.parent().child(Location.DRAFT + UUID.randomUUID()).localPath();
    }

    /// The file is not mapped: mapped pages count as resident memory, and a truncation would fault instead of
    /// failing.
    private record Reader(FileStatus file, FileChannel channel) implements RangeReader {
        /// The JDK reads through a native buffer as large as the request, and keeps it. This size stays in the
        /// L2 cache.
        private static final int LARGEST_READ = 128 << 10;

        @Override
        public void read(long position, byte[] target, int start, int length) throws IOException {
            for (int done = 0; done < length; ) {
                ByteBuffer part = ByteBuffer.wrap(target, start + done, Math.min(LARGEST_READ, length - done));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw new FileChangedException(file.location());
                }
                done += count;
            }
        }

        @Override
        public void checkUnchanged() throws IOException {
            // If only the name is gone, what is open stays whole.
            FileStatus now = file.location().status();
            if (now != null && !file.matches(now)) {
                throw new FileChangedException(file.location());
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
