package dev.vonk.cluster.wire;

import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.ShippedFile;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
/// Some of what lies in a folder of the driver's, as links in one folder on each executor. A folder that grows then
/// costs only what is new, and workers that have it on their import path can stay.
///
/// @param version tells which of two is the later

record Mirror(String source, long version, List<ShippedFile> entries) implements Serializable {
    private static final AtomicLong VERSIONS = new AtomicLong();
    private static final Map<String, Local> LOCAL = new HashMap<>();

    private record Local(Path folder, long version) {}

    /// The folder need not exist.
    static Mirror of(Path folder, Predicate<Path> wanted) {
        long version = VERSIONS.incrementAndGet();
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return new Mirror(
                    folder.toString(),
                    version,
                    entries.filter(wanted).map(ShippedFile::of).toList());
        } catch (IOException e) {
            throw FileCopy.failure("Cannot send " + folder + " to the executors", e);
        }
    }

    /// On an executor, where the entries are its copies.
    Path open(Node node) {
        synchronized (LOCAL) {
            try {
                Local local = LOCAL.get(source);
                if (local == null || local.version < version) {
                    local = new Local(
                            local != null ? local.folder : Files.createTempDirectory(node.folder(), "mirror"), version);
                    for (ShippedFile entry : entries) {
                        link(local.folder, entry.path());
                    }
                    LOCAL.put(source, local);
                }
                return local.folder;
            } catch (IOException e) {
                throw FileCopy.failure("An executor could not make its copy of " + source, e);
            }
        }
    }

    private static void link(Path folder, Path target) throws IOException {
        Path link = folder.resolve(target.getFileName());
        // What is no link, a worker has unpacked here.
        if (Files.isSymbolicLink(link) ? !Files.readSymbolicLink(link).equals(target) : !Files.exists(link)) {
            Files.move(Files.createSymbolicLink(folder.resolve(".link"), target), link, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /// The driver's folder for which an executor's stands.
    static String sourceOf(String folder) {
        synchronized (LOCAL) {
            return LOCAL.entrySet().stream()
                    .filter(entry -> entry.getValue().folder.toString().equals(folder))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse(folder);
        }
    }
}
