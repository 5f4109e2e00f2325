package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.file.DataFile;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// What a file says of itself. Footers are shared between threads, so nobody changes the Thrift objects.
///
/// @param columns the top-level columns
/// @param length the footer's size in the file
public record Footer(FileMetaData metadata, List<Node> columns, int length) {
    private static final int MAGIC_LENGTH = 4;
    private static final int TAIL_LENGTH = Integer.BYTES + MAGIC_LENGTH;
    /// In bytes as stored. A parsed footer takes some ten times as much.
    private static final long CACHE_LIMIT =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 256);

    private static final LinkedHashMap<DataFile, Footer> RECENT = new LinkedHashMap<>(16, 0.75f, true);
    private static long cachedBytes;

    public static Footer of(DataFile file) {
        synchronized (RECENT) {
            Footer known = RECENT.get(file);
            if (known != null) {
                return known;
            }
        }
        Footer footer;
        try (OpenFile open = new OpenFile(file)) {
            open.open();
            footer = read(open);
        } catch (RuntimeException e) {
            throw Damage.report("FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER", file.path(), e);
        }
        synchronized (RECENT) {
            if (RECENT.put(file, footer) == null) {
                cachedBytes += footer.length;
            }
            // The newest stays whatever its size, or each of its row groups would parse it again.
            while (cachedBytes > CACHE_LIMIT && RECENT.size() > 1) {
                cachedBytes -= RECENT.pollFirstEntry().getValue().length;
            }
        }
        return footer;
    }

    private static Footer read(OpenFile file) {
        Damage.check(file.size() > 0, "the file is empty");
        Damage.check(file.size() >= MAGIC_LENGTH + TAIL_LENGTH, "it is too short to be a Parquet file");
        byte[] tail = file.read(file.size() - TAIL_LENGTH, TAIL_LENGTH);
        String magic = new String(tail, Integer.BYTES, MAGIC_LENGTH, StandardCharsets.US_ASCII);
        if (magic.equals("PARE")) {
            throw VonkException.unsupported("encrypted Parquet files");
        }
        if (!magic.equals("PAR1")) {
            boolean startsWell = new String(file.read(0, MAGIC_LENGTH), StandardCharsets.US_ASCII).equals("PAR1");
            throw new Damage(
                    startsWell
                            ? "it has no footer: it was cut short, or is still being written"
                            : "it is not a Parquet file");
        }
        int length = LittleEndian.getInt(tail, 0);
        long start = file.size() - TAIL_LENGTH - length;
        Damage.check(length > 0 && start >= MAGIC_LENGTH, "the footer's length is damaged");
        return of(Thrift.read(new FileMetaData(), file, start, length, "the footer"), length);
    }

    public static Footer of(FileMetaData metadata, int length) {
        SchemaReader schema = new SchemaReader(metadata.schema);
        Footer footer = new Footer(metadata, schema.columns(), length);
        metadata.row_groups.forEach(group -> check(group, schema.leaves()));
        return footer;
    }

    private static void check(RowGroup group, List<Node.Leaf> leaves) {
        Damage.check(
                group.num_rows >= 0 && group.columns.size() == leaves.size(), "a row group does not fit the schema");
        for (Node.Leaf leaf : leaves) {
            ColumnMetaData chunk = group.columns.get(leaf.index()).meta_data;
            Damage.check(
                    chunk == null
                            || chunk.type == leaf.physical()
                                    && (leaf.repetition() > 0 || chunk.num_values == group.num_rows),
                    "a column does not fit its row group");
        }
    }

    /// The sum over the row groups, since some writers leave the file's own count at zero.
    public long rows() {
        return metadata.row_groups.stream().mapToLong(group -> group.num_rows).sum();
    }

    /// For each row group, how many rows come before it.
    public long[] firstRows() {
        long[] firstRows = new long[metadata.row_groups.size()];
        for (int group = 1; group < firstRows.length; group++) {
            firstRows[group] = firstRows[group - 1] + rowGroup(group - 1).num_rows;
        }
        return firstRows;
    }

    public RowGroup rowGroup(int index) {
        return metadata.row_groups.get(index);
    }

    public ColumnChunk chunk(int rowGroup, Node.Leaf leaf) {
        ColumnChunk chunk = rowGroup(rowGroup).columns.get(leaf.index());
        if (chunk.crypto_metadata != null) {
            throw VonkException.unsupported("encrypted Parquet columns");
        }
        if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
            throw VonkException.unsupported("Parquet columns that lie in another file");
        }
        Damage.check(chunk.meta_data != null, "the footer does not say where a column lies");
        return chunk;
    }

    /// The writer's note under `key`, which is empty if it has no value.
    public @Nullable String note(String key) {
        for (KeyValue note : Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of())) {
            if (note.key.equals(key)) {
                return Objects.requireNonNullElse(note.value, "");
            }
        }
        return null;
    }
}
