package dev.vonk.formats.file;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.storage.LocalStorage;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Deals one task's rows out to the folders of their partitions, within a budget of memory.
///
/// There is no sort and no limit on open files, as an encoder has its file open only while it writes. Past the budget
/// the largest buffers are written out. Only when the files' footers alone fill it are the files ended, so that a
/// partition gets more than one.
public final class TaskWriter implements TableWrite.Writer {
    /// Row groups end early when memory is short, but not before they have this size.
    private static final long LEAST_BUFFERED = 8 << 20;

    private final FileTarget target;
    private final int task;
    private final String id;
    private final MemoryPool memory;
    private final long budget;
    private final List<Integer> fileFields;
    private final List<Integer> keyFields;
    private final StructType fileSchema;

    private final ByteSink key = new ByteSink();
    /// Several keys may share a folder: null, the empty string and [PartitionText#NULL] do.
    private Interner keys = new Interner();

    private final List<Folder> folderOfKey = new ArrayList<>();
    private final Map<String, Folder> folders = new HashMap<>();
    private final List<WrittenFile> written = new ArrayList<>();
    private long buffered;
    /// No file of a lower number may be made: it might exist from before the files were last ended.
    private int firstFile;

    private static final class Folder {
        final FolderWriter writer;
        long bytes;
        /// How many of the current batch's rows are this folder's, and then where the next of them goes.
        int cursor;

        Folder(FolderWriter writer) {
            this.writer = writer;
        }
    }

    TaskWriter(FileTarget target, int task, MemoryPool memory, long budget) {
        this.target = target;
        this.task = task;
        id = target.newWriterId();
        this.memory = memory;
        this.budget = budget;
        keyFields = target.keyFields();
        fileFields = target.fileFields();
        fileSchema = new StructType(
                fileFields.stream().map(target.schema().fields()::get).toList());
    }

    @Override
    public void write(Batch batch, Scratch scratch) {
        if (batch.size() == 0) {
            return;
        }
        long mark = scratch.mark();
        try {
            deal(batch, scratch);
            // With one folder, the encoder's own limit on a row group is the bound.
            boolean squeezed = buffered > LEAST_BUFFERED && !memory.tryResize(needed());
            if (squeezed || (folders.size() > 1 && buffered + keys.bytes() > budget)) {
                shrink(scratch);
            }
            memory.overdraw(needed());
        } catch (IOException e) {
            throw FileWrite.failed(target.path(), e);
        }
        scratch.release(mark);
    }

    /// Large buffers count twice, as they are copied when they are encoded.
    private long needed() {
        return buffered + keys.bytes() + (buffered > LEAST_BUFFERED ? buffered : 0);
    }

    @Override
    public void finish() {
        try {
            endFiles(new Scratch());
        } catch (IOException e) {
            throw FileWrite.failed(target.path(), e);
        }
    }

    /// The files' relative paths.
    @Override
    public List<Bytes> report() {
        return written.stream().map(file -> Bytes.of(file.relativePath())).toList();
    }

    /// All the files, after [#finish].
    public List<WrittenFile> files() {
        return List.copyOf(written);
    }

    @Override
    public void close() {
        folders.values().forEach(folder -> folder.writer.abandon());
        forgetFolders();
        memory.close();
    }

    /// A counting sort of the rows by folder, which keeps their order within each.
    private void deal(Batch batch, Scratch scratch) throws IOException {
        Batch data = new Batch(fileFields.stream().map(batch::column).toList(), batch.size());
        boolean constant = keyFields.stream().allMatch(field -> batch.column(field) instanceof ConstantVector);
        int[] ids = keyIds(constant ? batch.slice(0, 1, scratch) : batch, scratch);
        if (constant) {
            write(folderOfKey.get(ids[0]), data, Selection.all(batch.size()).rows(), 0, batch.size(), scratch);
            return;
        }
        List<Folder> present = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            Folder folder = folderOfKey.get(ids[row]);
            if (folder.cursor++ == 0) {
                present.add(folder);
            }
        }
        int start = 0;
        for (Folder folder : present) {
            int count = folder.cursor;
            folder.cursor = start;
            start += count;
        }
        int[] rows = scratch.ints(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            rows[folderOfKey.get(ids[row]).cursor++] = row;
        }
        start = 0;
        for (Folder folder : present) {
            write(folder, data, rows, start, folder.cursor - start, scratch);
            start = folder.cursor;
            folder.cursor = 0;
        }
    }

    private void write(Folder folder, Batch data, int[] rows, int from, int count, Scratch scratch) throws IOException {
        folder.writer.write(data, rows, from, count, scratch);
        recount(folder);
    }

    private int[] keyIds(Batch batch, Scratch scratch) {
        FlatVector[] columns = new FlatVector[keyFields.size()];
        Arrays.setAll(columns, i -> {
            int field = keyFields.get(i);
            FlatVector flat = batch.column(field).flatten(scratch);
            return i < target.partitionFields().size()
                            && target.schema().fields().get(field).type().layout() == Layout.INT128
                    ? Int128Vector.widen(flat, scratch)
                    : flat;
        });
        int[] ids = scratch.ints(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            key.resize(0);
            for (FlatVector column : columns) {
                appendToKey(column, row);
            }
            ids[row] = keys.idOf(key.array(), 0, key.size());
            if (ids[row] == folderOfKey.size()) {
                folderOfKey.add(folderOf(batch, row));
            }
        }
        return ids;
    }

    private void appendToKey(FlatVector column, int row) {
        key.write(column.isNull(row) ? 0 : 1);
        if (column.isNull(row)) {
            return;
        }
        if (column instanceof LongVector longs) {
            key.writeLong(longs.values()[row]);
        } else if (column instanceof BytesVector strings) {
            key.writeInt(strings.lengths()[row]);
            key.write(strings.data(), strings.starts()[row], strings.lengths()[row]);
        } else {
            key.writeLong(((Int128Vector) column).high()[row]);
            key.writeLong(((Int128Vector) column).low()[row]);
        }
    }

    private Folder folderOf(Batch batch, int row) {
        StringJoiner name = new StringJoiner("/");
        List<@Nullable Object> values = new ArrayList<>();
        for (int field : target.partitionFields()) {
            Field column = target.schema().fields().get(field);
            Object value = Values.get(column.type(), batch.column(field), row);
            String folder = PartitionText.folderName(column, value, ZoneId.of(target.zone()));
            name.add(folder);
            values.add(folder.endsWith("=" + PartitionText.NULL) ? null : value);
        }
        long bucket = target.bucketed()
                ? (Long) Objects.requireNonNull(Values.get(SimpleType.INT, batch.column(keyFields.getLast()), row))
                : 0;
        return folders.computeIfAbsent(
                name + "/" + bucket,
                _ -> new Folder(new FolderWriter(
                        target,
                        fileSchema,
                        target.folder().resolve(name.toString()),
                        values,
                        file -> target.fileName(task, id, bucket, firstFile + file))));
    }

    private void recount(Folder folder) {
        long bytes = folder.writer.bytes();
        buffered += bytes - folder.bytes;
        folder.bytes = bytes;
    }

    private void shrink(Scratch scratch) throws IOException {
        List<Folder> largestFirst = new ArrayList<>(folders.values());
        largestFirst.sort(Comparator.comparingLong(folder -> -folder.bytes));
        for (Folder folder : largestFirst) {
            long before = folder.bytes;
            folder.writer.flush(scratch);
            recount(folder);
            if (buffered + keys.bytes() <= budget * 3 / 4) {
                return;
            }
            if (folder.bytes >= before) {
                break; // What is left is too small to weigh more than its entry in a footer.
            }
        }
        endFiles(scratch);
    }

    /// Waiting for the disk, or for an upload, takes about as long for many files at once as for one.
    private void endFiles(Scratch scratch) throws IOException {
        List<FolderWriter> writers =
                folders.values().stream().map(folder -> folder.writer).toList();
        for (FolderWriter writer : writers) {
            writer.finish(scratch);
        }
        int mostFiles = 0;
        Set<Location> changed = new HashSet<>();
        for (List<WrittenFile> files : Parallel.map(false, writers, FolderWriter::store)) {
            written.addAll(files);
            mostFiles = Math.max(mostFiles, files.size());
            for (WrittenFile file : files) {
                Location at = file.file().location().parent();
                while (at.isLocal() && changed.add(at) && !at.equals(target.folder())) {
                    at = at.parent();
                }
            }
        }
        Parallel.forEach(false, List.copyOf(changed), folder -> LocalStorage.sync(folder.localPath()));
        firstFile += mostFiles;
        forgetFolders();
    }

    private void forgetFolders() {
        folders.clear();
        folderOfKey.clear();
        keys = new Interner();
        buffered = 0;
    }
}
