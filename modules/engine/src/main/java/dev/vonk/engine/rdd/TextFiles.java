package dev.vonk.engine.rdd;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.formats.Formats;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.text.Compression;
import dev.vonk.plan.table.FileColumn;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.rdd.Tuple2;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/// RDDs from and to files of lines, through the readers and stores that SQL uses.
public final class TextFiles {
    /// Hadoop's block size on a local disk, by which Spark cuts a file.
    private static final long LARGEST_SPLIT = 32 << 20;
    /// Commas separate paths, except between the braces of a glob.
    private static final Pattern SEPARATOR = Pattern.compile(",(?![^{]*})");

    private TextFiles() {}

    public static Rdd<String> lines(RddContext context, String paths, int fewestPartitions) {
        Supplier<List<Split>> listing = () -> {
            Settings settings = context.settings();
            long size = open(paths, Map.of(), settings).sizeInBytes();
            String bytes =
                    String.valueOf(Math.clamp(Math.ceilDiv(size, Math.max(1, fewestPartitions)), 1, LARGEST_SPLIT));
            return open(
                            paths,
                            Map.of(),
                            settings.with(Setting.FILE_PARTITION_BYTES.key(), bytes)
                                    .with(Setting.FILE_OPEN_COST.key(), bytes))
                    .splits(Pruner.NONE);
        };
        return Sources.scan(context, listing, List.of(0), (batch, row) -> text(batch, 0, row));
    }

    /// A pair of path and content for each file.
    public static Rdd<Tuple2<String, String>> whole(RddContext context, String paths, int partitions) {
        Rdd<Tuple2<String, String>> files = Sources.scan(
                context,
                () -> Objects.requireNonNull(open(paths, Map.of("wholetext", "true"), context.settings())
                                .withFileColumns())
                        .splits(Pruner.NONE),
                List.of(1 + FileColumn.FILE_PATH.ordinal(), 0),
                (batch, row) -> new Tuple2<>(hadoopPath(text(batch, 0, row)), text(batch, 1, row)));
        return new Rdd<>(context, new Step.Coalesce<>(files, Math.max(1, partitions)), null);
    }

    /// A pair of path and bytes for each file.
    public static Rdd<Tuple2<String, byte[]>> binary(RddContext context, String paths) {
        return Sources.scan(
                context,
                () -> open("binaryFile", paths, Map.of(), context.settings()).splits(Pruner.NONE),
                List.of(0, 3),
                (batch, row) -> {
                    BytesVector contents = (BytesVector) batch.column(1);
                    int start = contents.starts()[row];
                    return new Tuple2<>(
                            text(batch, 0, row),
                            Arrays.copyOfRange(contents.data(), start, start + contents.lengths()[row]));
                });
    }

    /// SQL names a file by its URI. RDDs give `file:/a b` for `file:///a%20b`.
    private static String hadoopPath(String uri) {
        return URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8)
                .replaceFirst("^file:///", "file:/");
    }

    private static Table open(String paths, Map<String, String> options, Settings settings) {
        return open("text", paths, options, settings);
    }

    private static Table open(String format, String paths, Map<String, String> options, Settings settings) {
        // Folders named `key=value` add no columns, and the files in any subfolder count.
        Map<String, String> all = new HashMap<>(options);
        all.put("recursiveFileLookup", "true");
        return Formats.open(format, List.of(SEPARATOR.split(paths, -1)), all, null, settings);
    }

    private static String text(Batch batch, int column, int row) {
        BytesVector values = (BytesVector) batch.column(column);
        return new String(values.data(), values.starts()[row], values.lengths()[row], StandardCharsets.UTF_8);
    }

    /// Writes a partition's records to its file.
    public interface Encoder<T> extends Serializable {
        void write(Iterator<T> records, OutputStream file) throws IOException;
    }

    public static <T> void save(Rdd<T> rdd, String path) {
        save(rdd, path, Compression.NONE, (records, file) -> {
            while (records.hasNext()) {
                file.write(String.valueOf(records.next()).getBytes(StandardCharsets.UTF_8));
                file.write('\n');
            }
        });
    }

    /// Each attempt writes a file of its own in a folder that readers pass over, and the driver moves those that
    /// count.
    public static <T> void save(Rdd<T> rdd, String path, Compression compression, Encoder<T> encoder) {
        Location folder = rdd.context().location(path);
        Location drafts = folder.child("_temporary-" + UUID.randomUUID());
        Attachment<Location> place = new Attachment<>(drafts);
        try {
            var _ = rdd.partitions();
            if (folder.status() != null) {
                throw VonkException.analysis("PATH_ALREADY_EXISTS", "The path " + folder + " is there already.");
            }
            try {
                for (String draft :
                        rdd.run((records, task) -> write(records, place.value(), compression, encoder, task))) {
                    drafts.child(draft)
                            .renameTo(folder.child(draft.substring(0, draft.indexOf('.')) + compression.suffix()));
                }
            } catch (RuntimeException | IOException failure) {
                drafts.delete();
                folder.deleteIfEmpty();
                throw failure;
            }
            drafts.delete();
            folder.child("_SUCCESS").create().close();
        } catch (IOException e) {
            throw VonkException.execution("TASK_WRITE_FAILED", "Cannot write to " + folder + ": " + e + ".", e);
        }
    }

    private static <T> String write(
            Iterator<T> records, Location drafts, Compression compression, Encoder<T> encoder, Task task)
            throws IOException {
        String name = partName(task) + "." + task.attempt().id();
        try (OutputStream file =
                new BufferedOutputStream(compression.writing(drafts.child(name).create()), 1 << 16)) {
            encoder.write(records, file);
        }
        return name;
    }

    static String partName(Task task) {
        return String.format(Locale.ROOT, "part-%05d", task.attempt().partition());
    }
}
