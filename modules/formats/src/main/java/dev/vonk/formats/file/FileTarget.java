package dev.vonk.formats.file;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.TableWrite;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What tasks need in order to write files into a folder and its partitions' folders.
///
/// @param path where the files will be in the end, for messages
/// @param folder where to write. A local one must exist.
/// @param zone for timestamps in the names of folders
/// @param bucketed whether a batch has one more column than `schema`: the number of each row's bucket
public record FileTarget(
        FileEncoding encoding,
        String path,
        Location folder,
        String writeId,
        StructType schema,
        List<Integer> partitionFields,
        long rowsPerFile,
        String zone,
        boolean bucketed)
        implements TableWrite.Target {
    /// The end of the write's id, which each attempt at a task draws anew.
    private static final int ATTEMPT_DIGITS = 8;

    /// What one task may buffer over all its partitions.
    private static final long BUDGET = Math.clamp(
            Runtime.getRuntime().maxMemory() / 8 / Runtime.getRuntime().availableProcessors(), 8 << 20, 256 << 20);

    /// A UUID of version 7, which begins with the time. Folders are read in the order of their files' names, so the
    /// same writes give the same order of rows in every run.
    public static String newWriteId() {
        Instant now = Instant.now();
        long partOfMilli = now.get(ChronoField.NANO_OF_SECOND) % 1_000_000 * 4096L / 1_000_000;
        return new UUID(
                        now.toEpochMilli() << 16 | 0x7000 | partOfMilli,
                        UUID.randomUUID().getLeastSignificantBits())
                .toString();
    }

    /// The most rows that the user wants in one file.
    public static long rowLimit(FileOptions options) {
        return options.get("maxRecordsPerFile", "spark.sql.files.maxRecordsPerFile")
                .map(FileOptions.Choice::number)
                .filter(rows -> rows > 0)
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public TaskWriter open(int partition, MemoryPool memory) {
        return new TaskWriter(this, partition, memory.child(), BUDGET);
    }

    @Override
    public FileTarget keepingOrder() {
        return new FileTarget(
                encoding.keepingOrder(), path, folder, writeId, schema, partitionFields, rowsPerFile, zone, bucketed);
    }

    /// The positions of the columns that go into the files.
    List<Integer> fileFields() {
        return IntStream.range(0, schema.fields().size())
                .filter(field -> !partitionFields.contains(field))
                .boxed()
                .toList();
    }

    /// The positions of the columns that choose a row's file.
    List<Integer> keyFields() {
        return bucketed
                ? Stream.concat(
                                partitionFields.stream(),
                                Stream.of(schema.fields().size()))
                        .toList()
                : partitionFields;
    }

    /// What the names of all the write's files have in them.
    public String mark() {
        return writeId.substring(0, writeId.length() - ATTEMPT_DIGITS);
    }

    /// An id like the write's, so that two attempts at a task never write to one file.
    String newWriterId() {
        return mark() + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), ATTEMPT_DIGITS);
    }

    /// Spark finds a file's bucket in its name.
    String fileName(int task, String writerId, long bucket, int file) {
        String joint = bucketed ? String.format(Locale.ROOT, "_%05d.", bucket) : partitionFields.isEmpty() ? "-" : ".";
        return String.format(Locale.ROOT, "part-%05d-%s%sc%03d%s", task, writerId, joint, file, encoding.suffix());
    }
}
