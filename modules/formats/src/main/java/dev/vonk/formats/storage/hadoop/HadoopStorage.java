package dev.vonk.formats.storage.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.formats.storage.BlockReader;
import dev.vonk.formats.storage.FileChangedException;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.RangeReader;
import dev.vonk.formats.storage.Storage;
import dev.vonk.formats.storage.StorageSettings;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/// A remote store, through Hadoop's file system for it.
public final class HadoopStorage implements Storage {
    private static final String CONDITIONAL = "fs.option.create.conditional.overwrite";
    /// S3 may refuse all of several conditional puts that race.
    private static final int CONDITIONAL_TRIES = 5;

    private enum Kind {
        S3,
        HDFS,
        AZURE,
        GOOGLE
    }

    private final Connection hadoop;
    private final Kind kind;
    private volatile @Nullable Boolean honoursConditions;

    public HadoopStorage(String store, StorageSettings settings) {
        hadoop = new Connection(store, settings);
        kind = store.startsWith("s3")
                ? Kind.S3
                : store.startsWith("abfs") ? Kind.AZURE : store.startsWith("gs") ? Kind.GOOGLE : Kind.HDFS;
    }

    @Override
    public @Nullable FileStatus status(Location location) throws IOException {
        try {
            return convert(location, hadoop.call(location, FileSystem::getFileStatus));
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    @Override
    public List<FileStatus> list(Location folder) throws IOException {
        List<org.apache.hadoop.fs.FileStatus> children =
                List.of(hadoop.call(folder, (system, path) -> system.listStatus(path)));
        if (children.size() == 1 && pathOf(children.getFirst()).equals(folder.path())) {
            throw new NotDirectoryException(folder.toString());
        }
        // A blob store may name a folder twice: for its marker, and as the start of other names.
        Map<String, FileStatus> byName = new TreeMap<>();
        for (var child : children) {
            String name = child.getPath().getName();
            byName.put(name, convert(folder.child(name), child));
        }
        return List.copyOf(byName.values());
    }

    @Override
    public @Nullable List<FileStatus> listAllFiles(Location folder) throws IOException {
        if (kind != Kind.S3) {
            return null;
        }
        List<FileStatus> files = new ArrayList<>();
        try {
            hadoop.run(folder, (system, path) -> {
                for (var found = system.listFiles(path, true); found.hasNext(); ) {
                    var file = found.next();
                    files.add(convert(new Location(folder.store(), pathOf(file), folder.settings()), file));
                }
            });
        } catch (NoSuchFileException _) {
            // It holds nothing.
        }
        return files;
    }

    @Override
    public RangeReader open(FileStatus listed) throws IOException {
        Location location = listed.location();
        var found = hadoop.call(location, FileSystem::getFileStatus);
        FileStatus file = convert(location, found);
        if (!listed.matches(file)) {
            throw new FileChangedException(location);
        }
        return new BlockReader(file, new Ranges(file, found));
    }

    @Override
    public OutputStream create(Location file) throws IOException {
        FSDataOutputStream out = hadoop.call(
                file,
                (system, path) -> builder(system, path)
                        .opt("fs.s3a.create.performance", true)
                        .build());
        return new BufferedOutputStream(new Upload(file, out), 1 << 16);
    }

    @Override
    public void put(Location file, byte[] content) throws IOException {
        if (kind == Kind.S3 || kind == Kind.GOOGLE) {
            write(file, content);
            return;
        }
        Path draft = hadoop.path(draft(file, content));
        hadoop.run(file, (system, path) -> {
            if (system instanceof DistributedFileSystem hdfs) {
                hdfs.rename(draft, path, Options.Rename.OVERWRITE);
            } else if (!system.rename(draft, path) && !(system.delete(path, false) && system.rename(draft, path))) {
                throw new IOException("cannot replace " + file);
            }
        });
    }

    @Override
    public boolean canPutIfAbsent(Location file) throws IOException {
        return switch (kind) {
            case HDFS -> hadoop.call(file, (system, _) -> system instanceof DistributedFileSystem);
            // Only an account with a hierarchical namespace has ACLs, and only there is a rename one step.
            case AZURE ->
                hadoop.call(file, (system, path) -> system.hasPathCapability(path, CommonPathCapabilities.FS_ACLS));
            case GOOGLE -> false;
            case S3 -> honoursConditions(file);
        };
    }

    /// A request whose answer was lost is sent again, and refused for its own first try. So the content tells who
    /// won.
    @Override
    public boolean putIfAbsent(Location file, byte[] content) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                putNew(file, content);
                return true;
            } catch (IOException e) {
                try {
                    return Arrays.equals(file.readAll(), content);
                } catch (NoSuchFileException | FileChangedException _) {
                    if (tries == CONDITIONAL_TRIES) {
                        throw e;
                    }
                }
            }
        }
    }

    @Override
    public void createFolders(Location folder) throws IOException {
        hadoop.run(folder, (system, path) -> system.mkdirs(path));
    }

    @Override
    public void rename(Location from, Location to) throws IOException {
        if (kind != Kind.S3) {
            createFolders(to.parent());
        }
        if (!hadoop.call(from, (system, path) -> system.rename(path, hadoop.path(to)))) {
            throw new IOException("cannot rename " + from + " to " + to);
        }
    }

    @Override
    public void delete(Location location) throws IOException {
        try {
            if (!hadoop.call(location, (system, path) -> system.delete(path, true)) && status(location) != null) {
                throw new IOException("cannot delete " + location);
            }
        } catch (NoSuchFileException _) {
            // Another process has cleared it away.
        }
    }

    @Override
    public void deleteIfEmpty(Location folder) throws IOException {
        if (status(folder) instanceof FileStatus found && found.isFolder()) {
            try {
                hadoop.run(folder, (system, path) -> system.delete(path, false));
            } catch (IOException _) {
                // Each store has its own way to say that it is not empty.
            }
        }
    }

    private static FSDataOutputStreamBuilder<?, ?> builder(FileSystem system, Path path) {
        FSDataOutputStreamBuilder<?, ?> builder = system.createFile(path);
        return builder.recursive().overwrite(true);
    }

    private void putNew(Location file, byte[] content) throws IOException {
        if (kind == Kind.S3) {
            hadoop.run(file, (system, path) -> {
                try (OutputStream out =
                        builder(system, path).must(CONDITIONAL, true).build()) {
                    out.write(content);
                }
            });
            return;
        }
        Location draft = draft(file, content);
        try {
            rename(draft, file);
        } catch (IOException e) {
            delete(draft);
            throw e;
        }
    }

    /// Some servers that speak S3 accept the condition and ignore it, so it is tried once on a file of no
    /// importance.
    private boolean honoursConditions(Location beside) throws IOException {
        Boolean known = honoursConditions;
        if (known == null) {
            known = hadoop.call(beside, (system, path) -> system.hasPathCapability(path, CONDITIONAL));
            if (known) {
                Location probe = hiddenBeside(beside);
                try {
                    known = putIfAbsent(probe, "first".getBytes(UTF_8))
                            && !putIfAbsent(probe, "second".getBytes(UTF_8));
                } catch (IOException e) {
                    if (!String.valueOf(e.getMessage()).matches("(?s).*(NotImplemented|Status Code: 501).*")) {
                        throw e;
                    }
                    known = false;
                }
                delete(probe);
            }
            honoursConditions = known;
        }
        return known;
    }

    private Location draft(Location file, byte[] content) throws IOException {
        Location draft = hiddenBeside(file);
        write(draft, content);
        return draft;
    }

    private static Location hiddenBeside(Location file) {
        return file.parent().child(Location.DRAFT + UUID.randomUUID());
    }

    private void write(Location file, byte[] content) throws IOException {
        try (OutputStream out = create(file)) {
            out.write(content);
        }
    }

    private static String pathOf(org.apache.hadoop.fs.FileStatus file) {
        return file.getPath().toUri().getPath();
    }

    private static FileStatus convert(Location location, org.apache.hadoop.fs.FileStatus file) {
        String version = file instanceof EtagSource tagged
                        && tagged.getEtag() != null
                        && !tagged.getEtag().isEmpty()
                ? tagged.getEtag().replace("\"", "")
                : (file instanceof HdfsFileStatus hdfs ? hdfs.getFileId() : 0) + "@" + file.getModificationTime();
        return new FileStatus(location, file.isDirectory(), file.getLen(), file.getModificationTime(), version);
    }

    /// Each read has a stream of its own, as one stream would make them take turns.
    private final class Ranges implements RangeReader {
        private final FileStatus file;
        private final org.apache.hadoop.fs.FileStatus found;

        Ranges(FileStatus file, org.apache.hadoop.fs.FileStatus found) {
            this.file = file;
            this.found = found;
        }

        @Override
        public void read(long position, byte[] target, int start, int length) throws IOException {
            try {
                hadoop.run(file.location(), (system, path) -> {
                    try (FSDataInputStream in = FutureIO.awaitFuture(system.openFile(path)
                            .withFileStatus(found)
                            .opt("fs.option.openfile.read.policy", "random")
                            .build())) {
                        in.readFully(position, target, start, length);
                    }
                });
            } catch (IOException e) {
                checkUnchanged();
                throw e;
            }
            // S3 is asked for the very version. From the others, bytes of another must not reach the cache.
            if (kind != Kind.S3) {
                checkUnchanged();
            }
        }

        @Override
        public void checkUnchanged() throws IOException {
            if (status(file.location()) instanceof FileStatus now && !file.matches(now)) {
                throw new FileChangedException(file.location());
            }
        }

        @Override
        public void close() {}
    }

    private final class Upload extends OutputStream {
        private final Location file;
        private final FSDataOutputStream out;
        private boolean closed;

        Upload(Location file, FSDataOutputStream out) {
            this.file = file;
            this.out = out;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            hadoop.run(file, (_, _) -> out.write(bytes, start, length));
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                hadoop.run(file, (_, _) -> {
                    try (out) {
                        if (out.hasCapability(StreamCapabilities.HSYNC)) {
                            out.hsync();
                        }
                    }
                });
            }
        }
    }
}
