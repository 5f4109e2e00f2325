package dev.vonk.engine.rdd;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.text.Compression;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/// RDDs from and to files of lines, through the readers and stores that SQL uses.
public final class TextFiles {
    /// Hadoop's block size on a local disk, by which Spark cuts a file.
    private static final long LARGEST_SPLIT = 32 << 20;
    /// Commas separate paths, except between the braces of a glob.
    private static final Pattern SEPARATOR = Pattern.compile(",(?![^{]*})");

    private static final StructType LINES = new StructType(List.of(new Field("value", StringType.STRING, true)));

    private TextFiles() {}

    public static Rdd<String> lines(RddContext context, String paths, int fewestPartitions) {
        Supplier<List<Split>> listing = () -> {
            Settings settings = context.settings();
            long size = open(paths, settings).sizeInBytes();
            String bytes =
                    String.valueOf(Math.clamp(Math.ceilDiv(size, Math.max(1, fewestPartitions)), 1, LARGEST_SPLIT));
            return open(
                            paths,
                            settings.with(Setting.FILE_PARTITION_BYTES.key(), bytes)
                                    .with(Setting.FILE_OPEN_COST.key(), bytes))
                    .splits(Pruner.NONE);
        };
        return Sources.scan(context, listing, List.of(0), (batch, row) -> text(batch, 0, row));
    }

    /// Refuses a file that its name hides, which would seem to be empty.
    static List<String> separate(String paths, Settings settings) {
        List<String> all = List.of(SEPARATOR.split(paths, -1));
        for (String path : all) {
            Location location = Location.of(path, Map.of(), settings);
            try {
                if (Locations.isHidden(location.name())
                        && location.status() instanceof FileStatus found
                        && !found.isFolder()) {
                    throw VonkException.analysis(
                            "PATH_NOT_FOUND", "Files named like " + path + " are hidden. Rename it.");
                }
            } catch (IOException _) {
                // The listing says what is wrong.
            }
        }
        return all;
    }

    private static Table open(String paths, Settings settings) {
        // Folders named `key=value` add no columns, and the files in any subfolder count.
        return Formats.open("text", separate(paths, settings), Map.of("recursiveFileLookup", "true"), LINES, settings);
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
