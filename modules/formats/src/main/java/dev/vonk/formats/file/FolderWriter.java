package dev.vonk.formats.file;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    private final Location folder;
    private final List<@Nullable Object> partitionValues;
    private final IntFunction<String> fileNames;
    private @Nullable BatchBuilder gathered;
    private @Nullable Draft draft;
    private long rowsInFile;
    private final List<WrittenFile> files = new ArrayList<>();

    /// The file in the making. For a remote store it is made in a temporary folder, and uploaded when it is whole.
    private record Draft(Location file, GrowingFile local, FileEncoding.Encoder encoder) {}

    /// @param schema the columns that go into the files
    FolderWriter(
            FileTarget target,
            StructType schema,
            Location folder,
            List<@Nullable Object> partitionValues,
            IntFunction<String> fileNames) {
        this.target = target;
        this.schema = schema;
        this.folder = folder;
        this.partitionValues = partitionValues;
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
            gathered = new BatchBuilder(schema.types(), draft == null ? count : GATHERED_ROWS);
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
                + (draft == null ? 0 : draft.encoder.bytes());
    }

    /// Frees the buffers, and keeps the file going.
    void flush(Scratch scratch) throws IOException {
        encodeGathered(scratch);
        if (draft != null) {
            draft.encoder.flush();
        }
    }

    /// Encodes the last rows. [#store] comes next.
    void finish(Scratch scratch) throws IOException {
        encodeGathered(scratch);
        if (draft != null) {
            draft.encoder.finish();
        }
    }

    /// Syncs or uploads the file that was just finished, and returns all the files.
    List<WrittenFile> store() throws IOException {
        if (draft == null) {
            return files;
        }
        if (folder.isLocal()) {
            draft.local.sync();
        } else {
            try (OutputStream upload = draft.file.create()) {
                Files.copy(draft.local.path(), upload);
            }
        }
        files.add(new WrittenFile(
                DataFile.at(draft.file),
                draft.file.relativeTo(target.folder()),
                partitionValues,
                rowsInFile,
                draft.encoder.statistics()));
        abandon();
        rowsInFile = 0;
        return files;
    }

    /// A file with the schema and no rows.
    void writeEmptyFile() throws IOException {
        try {
            draft = startFile();
            finishFile(draft);
        } finally {
            abandon();
        }
    }

    /// Removes the temporary copy of an unfinished file.
    void abandon() {
        if (draft != null && !folder.isLocal()) {
            try {
                Location.of(draft.local.path()).parent().delete();
            } catch (IOException _) {
                // It lies in the temporary folder, and whatever ended the write matters more.
            }
        }
        draft = null;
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
            if (draft == null) {
                draft = startFile();
            }
            int count = (int) Math.min(batch.size() - done, target.rowsPerFile() - rowsInFile);
            long mark = scratch.mark();
            draft.encoder.write(batch.slice(done, count, scratch), scratch);
            scratch.release(mark);
            done += count;
            rowsInFile += count;
            if (rowsInFile == target.rowsPerFile()) {
                finishFile(draft);
            } else if (folder.isLocal()) {
                draft.local.grewBy(count);
            }
        }
    }

    private Draft startFile() throws IOException {
        Location file = folder.child(fileNames.apply(files.size()));
        createFolder(folder);
        Path local = file.isLocal()
                ? file.localPath()
                : Files.createTempDirectory("vonk-upload").resolve(file.name());
        return new Draft(file, new GrowingFile(local), target.encoding().open(local, schema));
    }

    /// Never makes the target's own folder, so that a task that outlives an abort leaves nothing behind.
    private void createFolder(Location path) throws IOException {
        if (!path.isLocal() || path.equals(target.folder()) || Files.isDirectory(path.localPath())) {
            return;
        }
        createFolder(path.parent());
        try {
            Files.createDirectory(path.localPath());
        } catch (FileAlreadyExistsException _) {
            // Another task has rows for the same partition.
        }
    }

    private void finishFile(Draft full) throws IOException {
        full.encoder.finish();
        var _ = store();
    }
}
