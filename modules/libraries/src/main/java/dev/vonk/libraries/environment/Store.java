package dev.vonk.libraries.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.UserFolders;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Installed packages, in the user's cache. A folder is named after what it holds, appears whole or not at all, and
/// is never changed or removed. No failure and no switch can therefore harm an environment that is in use.
public final class Store {
    /// A file's lock keeps out other processes, but not other threads.
    private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

    public interface Work<T> {
        T run() throws IOException;
    }

    interface Filler {
        void fill(Path folder) throws IOException;
    }

    interface ScratchWork<T> {
        T run(Path scratch) throws IOException;
    }

    private Store() {}

    /// The folder for `key`. If there is none yet, one caller fills it while the others wait.
    static Path folder(Object key, Filler filler) {
        Path folder = path(key);
        if (Files.isDirectory(folder)) {
            return folder;
        }
        return alone(
                key,
                () -> Files.isDirectory(folder)
                        ? folder
                        : inScratch(scratch -> {
                            Path draft = Files.createDirectory(scratch.resolve("draft"));
                            filler.fill(draft);
                            return Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
                        }));
    }

    /// Keeps a folder that was filled in [#inScratch], unless there is one for `key` already.
    static void adopt(Object key, Path filled) {
        var _ = folder(key, draft -> Files.move(filled, draft, StandardCopyOption.REPLACE_EXISTING));
    }

    static List<String> lines(Object key, Supplier<List<String>> compute) {
        Path folder = folder(key, draft -> Files.write(draft.resolve("lines"), compute.get()));
        return attempt(() -> Files.readAllLines(folder.resolve("lines")));
    }

    /// Runs `work` while no other thread or process of this user does so with the same key.
    public static <T> T alone(Object key, Work<T> work) {
        Path lock = Path.of(path(key) + ".lock");
        synchronized (MONITORS.computeIfAbsent(lock, _ -> new Object())) {
            return attempt(() -> {
                Files.createDirectories(root());
                try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
                    var _ = channel.lock();
                    return work.run();
                }
            });
        }
    }

    static <T> T inScratch(ScratchWork<T> work) {
        return attempt(() -> {
            Path scratch = Files.createTempDirectory(Files.createDirectories(root()), "draft-");
            try {
                return work.run(scratch);
            } finally {
                delete(scratch);
            }
        });
    }

    static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /// A file's name and a digest of its content.
    static String fingerprint(Path file) {
        return attempt(() -> {
            try (InputStream content = Files.newInputStream(file)) {
                MessageDigest digest = MessageDigest.getInstance("SHA-256");
                new DigestInputStream(content, digest).transferTo(OutputStream.nullOutputStream());
                return file.getFileName() + " sha256:" + HexFormat.of().formatHex(digest.digest());
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static Path path(Object key) {
        return root().resolve(
                        UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)).toString());
    }

    private static Path root() {
        return UserFolders.cache().toAbsolutePath().resolve("environments");
    }

    private static <T> T attempt(Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw VonkException.execution(
                    Environment.NOT_AVAILABLE, "Vonk cannot keep libraries in " + root() + ": " + e + ".", e);
        }
    }
}
