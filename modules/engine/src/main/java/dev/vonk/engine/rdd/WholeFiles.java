package dev.vonk.engine.rdd;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.text.Compression;
import dev.vonk.rdd.Tuple2;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A pair of path and content for each file. Unlike SQL's readers, it includes the empty ones.
@SuppressWarnings("serial") // Attachments go beside the bytes.
public final class WholeFiles implements Step<Tuple2<String, byte[]>> {
    private static final long serialVersionUID = 1;
    private static final long LARGEST_PARTITION = 128 << 20;
    private static final long LARGEST_FILE = Integer.MAX_VALUE - (1 << 20);

    private final transient RddContext context;
    private final String paths;
    private final int fewestPartitions;
    private final boolean decompresses;
    private @Nullable Attachment<List<List<DataFile>>> groups;

    private WholeFiles(RddContext context, String paths, int fewestPartitions, boolean decompresses) {
        this.context = context;
        this.paths = paths;
        this.fewestPartitions = Math.max(1, fewestPartitions);
        this.decompresses = decompresses;
    }

    public static Rdd<Tuple2<String, byte[]>> binary(RddContext context, String paths, int fewestPartitions) {
        return new Rdd<>(context, new WholeFiles(context, paths, fewestPartitions, false), null);
    }

    public static Rdd<Tuple2<String, String>> text(RddContext context, String paths, int fewestPartitions) {
        return new Rdd<>(context, new WholeFiles(context, paths, fewestPartitions, true), null)
                .transform(
                        false,
                        (_, files, _) -> Iterators.map(
                                files, file -> new Tuple2<>(file._1, new String(file._2, StandardCharsets.UTF_8))));
    }

    private synchronized List<List<DataFile>> groups() {
        if (groups == null) {
            List<DataFile> files = Locations.files(
                    TextFiles.separate(paths, context.settings()), new FileOptions(Map.of(), context.settings()));
            long total = files.stream().mapToLong(DataFile::size).sum();
            long wanted = Math.clamp(total / fewestPartitions, 1, LARGEST_PARTITION);
            List<List<DataFile>> found = new ArrayList<>();
            long bytes = wanted;
            for (DataFile file : files) {
                if (bytes >= wanted) {
                    found.add(new ArrayList<>());
                    bytes = 0;
                }
                found.getLast().add(file);
                bytes += file.size();
            }
            groups = new Attachment<>(found);
        }
        return groups.value();
    }

    @Override
    public int partitions() {
        return groups().size();
    }

    @Override
    public Iterator<Tuple2<String, byte[]>> compute(int partition, Task task) {
        return Iterators.flatMap(
                groups().get(partition).iterator(),
                file -> Iterators.of(
                        new Tuple2<>((file.location().isLocal() ? "file:" : "") + file.path(), read(file))),
                task);
    }

    private byte[] read(DataFile file) {
        if (file.size() > LARGEST_FILE) {
            throw VonkException.unsupported("reading " + file.path() + ", which has more than 2 GB, as one value");
        }
        Compression compression = decompresses && file.size() > 0 ? Compression.ofFile(file.path()) : Compression.NONE;
        try (FileInput input = file.open();
                InputStream content = compression.reading(input.stream(0))) {
            byte[] bytes = content.readAllBytes();
            input.checkUnchanged();
            return bytes;
        } catch (IOException e) {
            throw VonkException.execution("FAILED_READ_FILE.NO_HINT", "Vonk cannot read " + file.path() + ": " + e, e);
        }
    }
}
