package dev.vonk.formats.file;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The files that one task writes into one folder, one after another.
final class FolderWriter {
    /// Stray rows are gathered until there are enough of them for the encoder's loops, and to be worth its
    /// buffers.
    private static final int GATHERED_ROWS = 2048;
    /// This many rows of one batch go straight to the encoder, which spares a copy and keeps their dictionaries.
    private static final int DIRECT_ROWS = 128;
    /// About what the objects of a writer, and of a column's builder, take.
    private static final int OVERHEAD = 512;

    private final FileTarget target;
    private final StructType schema;
    private final Path folder;
    private final IntFunction<String> fileNames;
    private @Nullable BatchBuilder gathered;
    private FileEncoding.@Nullable Encoder encoder;
    private long rowsInFile;
    private int files;

    /// @param schema the columns that go into the files
    FolderWriter(FileTarget target, StructType schema, Path folder, IntFunction<String> fileNames) {
        this.target = target;
        this.schema = schema;
        this.folder = folder;
        this.fileNames = fileNames;
    }

    /// Writes the rows `rows[from..from + count)` of `batch`, which are ascending.
    void write(Batch batch, int[] rows, int from, int count, Scratch scratch) throws IOException {
        if (count >= DIRECT_ROWS) {
            encodeGathered(scratch);
            long mark = scratch.mark();
            int[] taken = scratch.ints(count);
            System.arraycopy(rows, from, taken, 0, count);
            encode(batch.take(new Selection(taken, count), scratch), scratch);
            scratch.release(mark);
            return;
        }
        if (gathered == null) {
            gathered = new BatchBuilder(schema.types(), encoder == null ? count : GATHERED_ROWS);
        }
        gathered.append(batch, rows, from, count);
        if (gathered.size() >= GATHERED_ROWS) {
            encodeGathered(scratch);
        }
    }

    long bytes() {
        return OVERHEAD
                + (gathered == null
                        ? 0
                        : gathered.bytes()
                                + (long) OVERHEAD / 4 * schema.fields().size())
                + (encoder == null ? 0 : encoder.bytes());
    }

    /// Frees the buffers, and keeps the file going.
    void flush(Scratch scratch) throws IOException {
        encodeGathered(scratch);
        if (encoder != null) {
            encoder.flush();
        }
    }

    /// Returns how many files there are.
    int finish(Scratch scratch) throws IOException {
        encodeGathered(scratch);
        finishFile();
        return files;
    }

    private void encodeGathered(Scratch scratch) throws IOException {
        if (gathered != null) {
            Batch batch = gathered.build();
            gathered = null;
            encode(batch, scratch);
        }
    }

    private void encode(Batch batch, Scratch scratch) throws IOException {
        for (int done = 0; done < batch.size(); ) {
            if (encoder == null) {
                createFolder(folder);
                encoder = target.encoding().open(folder.resolve(fileNames.apply(files++)), schema);
            }
            int count = (int) Math.min(batch.size() - done, target.rowsPerFile() - rowsInFile);
            long mark = scratch.mark();
            encoder.write(batch.slice(done, count, scratch), scratch);
            scratch.release(mark);
            done += count;
            rowsInFile += count;
            if (rowsInFile == target.rowsPerFile()) {
                finishFile();
            }
        }
    }

    /// Never makes the staging folder itself, so that a task that outlives an abort leaves nothing behind.
    private void createFolder(Path path) throws IOException {
        if (path.toString().equals(target.staging()) || Files.isDirectory(path)) {
            return;
        }
        createFolder(path.resolve("..").normalize());
        try {
            Files.createDirectory(path);
        } catch (FileAlreadyExistsException _) {
            // Another task has rows for the same partition.
        }
    }

    private void finishFile() throws IOException {
        if (encoder != null) {
            encoder.finish();
            encoder = null;
            rowsInFile = 0;
        }
    }
}
