package dev.vonk.cluster.wire;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/// Folders as zip files.
public final class Archives {
    /// An entry's comment would be lost to a reader of the stream, so this goes in its extra field.
    private static final byte[] EXECUTABLE = {'V', 'x', 0, 0};

    private Archives() {}

    /// All the files under a folder, or the one that `root` is.
    static List<Path> files(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /// Packs `root`, with names that start after `base`.
    public static void pack(Path root, Path base, Path archive) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            zip.setLevel(Files.isDirectory(root) ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
            for (Path file : files(root)) {
                ZipEntry entry = new ZipEntry(base.relativize(file).toString());
                if (Files.isExecutable(file)) {
                    entry.setExtra(EXECUTABLE);
                }
                zip.putNextEntry(entry);
                Files.copy(file, zip);
            }
        }
    }

    static void unpack(InputStream archive, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(archive, 1 << 16))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                Path file = folder.resolve(entry.getName()).normalize();
                if (!file.startsWith(folder)) {
                    throw new IOException(entry.getName() + " lies outside its archive");
                }
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.copy(zip, file);
                if (Arrays.equals(entry.getExtra(), EXECUTABLE)) {
                    var _ = file.toFile().setExecutable(true);
                }
            }
        }
    }
}
