package dev.vonk.formats.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.HitRate;
import dev.vonk.libraries.UserFolders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// Blocks of remote files on the local disk, which processes share and which outlive them.
///
/// A block is a file whose name is a digest of the remote file's place and version, so a new version never finds an
/// old one's bytes. It ends in a checksum, which is why nothing needs a sync or a lock. Its time is that of its last
/// use. No failure of the cache fails a read.
final class DiskCache {
    private static final String SUFFIX = ".block";
    /// The cache does not grow into the last of a disk.
    private static final long SPARE_BYTES = 1L << 30;

    private record Place(Path folder, long limit) {}

    private static final Map<Place, DiskCache> OPEN = new ConcurrentHashMap<>();

    private final Path folder;
    private final long limit;
    /// How much may be added before the folder is measured again, as other processes add to it too.
    private long allowance;
    /// The room given to blocks that are still being written, which a measurement of the folder would miss.
    private long promised;

    DiskCache(Path folder, long limit) {
        this.folder = folder;
        this.limit = limit;
    }

    /// Null if it is switched off.
    static @Nullable DiskCache of(StorageSettings given) {
        Settings settings = new Settings(given.values());
        long limit = settings.get(Setting.CACHE_DISK_SIZE);
        if (!settings.get(Setting.CACHE) || limit <= 0) {
            return null;
        }
        String chosen = settings.get(Setting.CACHE_FOLDER);
        Path folder = (chosen.isBlank() ? UserFolders.cache() : Path.of(chosen)).resolve("ranges");
        return OPEN.computeIfAbsent(new Place(folder, limit), _ -> new DiskCache(folder, limit));
    }

    byte @Nullable [] get(FileStatus file, long number) {
        byte[] block = read(file, number);
        HitRate.DISK_CACHE.note(block != null);
        return block;
    }

    private byte @Nullable [] read(FileStatus file, long number) {
        String name = name(file, number);
        try {
            byte[] stored = Files.readAllBytes(folder.resolve(name));
            int length = stored.length - Integer.BYTES;
            if (length <= 0 || ByteBuffer.wrap(stored).getInt(length) != checksum(name, stored, length)) {
                return null;
            }
            Files.setLastModifiedTime(folder.resolve(name), FileTime.from(Instant.now()));
            return Arrays.copyOf(stored, length);
        } catch (IOException _) {
            return null;
        }
    }

    void put(FileStatus file, long number, byte[] block) {
        long bytes = weight(block.length + Integer.BYTES);
        try {
            if (makeRoom(bytes)) {
                try {
                    write(name(file, number), block);
                } finally {
                    synchronized (this) {
                        promised -= bytes;
                    }
                }
            }
        } catch (IOException _) {
            synchronized (this) {
                allowance = 0; // The folder may have been removed, or the disk be full.
            }
        }
    }

    private void write(String name, byte[] block) throws IOException {
        Path draft = Files.createTempFile(folder, "draft", SUFFIX);
        try (OutputStream out = Files.newOutputStream(draft)) {
            out.write(block);
            out.write(ByteBuffer.allocate(Integer.BYTES)
                    .putInt(checksum(name, block, block.length))
                    .array());
        }
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /// Frees a sixteenth of the limit at a time, from the blocks that were used longest ago.
    private synchronized boolean makeRoom(long bytes) throws IOException {
        if (allowance < bytes && bytes <= limit) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            List<FileStatus> blocks = Location.of(folder).list().stream()
                    .filter(each -> each.name().endsWith(SUFFIX) && !each.isFolder())
                    .sorted(Comparator.comparingLong(FileStatus::modifiedMillis))
                    .toList();
            long used = promised
                    + blocks.stream().mapToLong(each -> weight(each.size())).sum();
            long most = Math.clamp(used + Files.getFileStore(folder).getUsableSpace() - SPARE_BYTES, 0, limit);
            long wanted = Math.max(bytes, most / 16);
            for (Iterator<FileStatus> oldest = blocks.iterator(); used + wanted > most && oldest.hasNext(); ) {
                FileStatus block = oldest.next();
                block.location().delete();
                used -= weight(block.size());
            }
            allowance = Math.min(wanted, most - used);
        }
        if (allowance < bytes) {
            return false;
        }
        allowance -= bytes;
        promised += bytes;
        return true;
    }

    /// A file takes whole pages of the disk.
    private static long weight(long size) {
        return Math.ceilDiv(size, 4096) * 4096;
    }

    private static String name(FileStatus file, long number) {
        String identity = file.location() + "\n" + file.size() + "\n" + file.modifiedMillis() + "\n" + file.version();
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(identity.getBytes(UTF_8));
            return HexFormat.of().formatHex(digest) + "-" + BlockReader.BLOCK * number + SUFFIX;
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every JDK has SHA-256", e);
        }
    }

    private static int checksum(String name, byte[] bytes, int length) {
        CRC32C sum = new CRC32C();
        sum.update(name.getBytes(UTF_8));
        sum.update(bytes, 0, length);
        return (int) sum.getValue();
    }
}
