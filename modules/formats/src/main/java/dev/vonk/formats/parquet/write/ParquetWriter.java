package dev.vonk.formats.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.Schemas;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.formats.parquet.Thrift;
import dev.vonk.formats.parquet.read.FileColumns;
import dev.vonk.formats.parquet.write.ChunkBuffer.Written;
import dev.vonk.plan.table.ColumnStatistics;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/// Writes one Parquet file. A row group is built in memory, and the file is open only while one is appended.
final class ParquetWriter implements FileEncoding.Encoder {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    /// Readers ignore the statistics of strings unless this has the form "NAME version VERSION".
    private static final String CREATED_BY = "vonk version 0.1.0";
    /// Tells Spark that dates are in the proleptic Gregorian calendar, whatever its settings.
    private static final String SPARK_VERSION = "4.1.0";
    /// About what the objects take that stand for one column: in the schema, as a writer, or as a chunk in the
    /// footer.
    private static final int COLUMN_OVERHEAD = 1024;

    private static final int MOST_LANES = Math.min(4, Runtime.getRuntime().availableProcessors());

    private final Path file;
    private final StructType schema;
    private final ParquetEncoding options;
    private final SchemaNode root;
    private final List<SchemaNode> leaves;
    /// For each field, and for the end: how many leaves come before it.
    private final int[] firstLeaves;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<Written> chunks = new ArrayList<>();
    /// One for each lane: see [#lanes].
    private List<PageCompressor> compressors = List.of();

    private List<ColumnWriter> columns = List.of();
    private int bufferedRows;
    private long position;

    ParquetWriter(Path file, StructType schema, ParquetEncoding options) {
        this.file = file;
        this.schema = schema;
        this.options = options;
        root = SchemaNode.root(schema, options.dialect());
        leaves = root.flattened().filter(SchemaNode::isLeaf).toList();
        firstLeaves = new int[root.children().size() + 1];
        for (int field = 0; field < root.children().size(); field++) {
            firstLeaves[field + 1] = firstLeaves[field]
                    + (int) root.children()
                            .get(field)
                            .flattened()
                            .filter(SchemaNode::isLeaf)
                            .count();
        }
    }

    @Override
    public void write(Batch batch, Scratch scratch) throws IOException {
        startColumns();
        // Pages end only between slices, so a slice must not be much more than a page.
        long pages = 1 + batch.bytes() / ((long) options.pageBytes() * leaves.size());
        int slice = Math.clamp(batch.size() / pages, 1, options.pageRows());
        for (int done = 0; done < batch.size(); ) {
            int count = Math.min(Math.min(slice, batch.size() - done), options.rowGroupRows() - bufferedRows);
            long mark = scratch.mark();
            new Shredder(columns, count, scratch)
                    .members(root, batch.slice(done, count, scratch).columns(), Shredder.Slots.ofRows(count));
            scratch.release(mark);
            done += count;
            bufferedRows += count;
            if (bufferedRows == options.rowGroupRows() || encodedBytes() >= options.rowGroupBytes()) {
                writeRowGroup();
            }
        }
    }

    void startColumns() {
        if (columns.isEmpty()) {
            compressors = Stream.generate(() -> new PageCompressor(options.codec()))
                    .limit(lanes())
                    .toList();
            columns = IntStream.range(0, root.children().size())
                    .boxed()
                    .flatMap(field -> leaves.subList(firstLeaves[field], firstLeaves[field + 1]).stream()
                            .map(leaf -> new ColumnWriter(leaf, options, compressors.get(field % lanes()))))
                    .toList();
        }
    }

    /// Fields whose numbers differ modulo this share no buffers, so different threads may write them.
    int lanes() {
        return options.vOrder() == ParquetEncoding.VOrder.OFF ? 1 : MOST_LANES;
    }

    /// The writer of one field of the next row group, for a caller that has its rows column by column and ends it
    /// with [#writeRowGroup(int)]. It calls [#startColumns] first.
    FieldWriter field(int field) {
        int first = firstLeaves[field];
        return new FieldWriter(
                root.children().get(field),
                columns.subList(first, firstLeaves[field + 1]),
                compressors.get(field % lanes()));
    }

    record FieldWriter(SchemaNode node, List<ColumnWriter> leaves, PageCompressor compressor) {
        void write(Vector rows, Scratch scratch) {
            new Shredder(leaves, rows.size(), scratch).member(node, rows, Shredder.Slots.ofRows(rows.size()));
        }
    }

    void writeRowGroup(int rows) throws IOException {
        bufferedRows = rows;
        writeRowGroup();
    }

    @Override
    public long bytes() {
        long total = (long) COLUMN_OVERHEAD * (leaves.size() + columns.size() + chunks.size());
        for (PageCompressor compressor : compressors) {
            total += compressor.bytes();
        }
        for (ColumnWriter column : columns) {
            total += column.bytes();
        }
        return total;
    }

    @Override
    public void flush() throws IOException {
        writeRowGroup();
        columns = List.of();
        compressors = List.of();
    }

    @Override
    public void finish() throws IOException {
        flush();
        try (OutputStream out = open()) {
            ByteSink tail = new ByteSink();
            writeIndexes(tail);
            int footerStart = tail.size();
            Thrift.write(footer(), tail);
            tail.writeInt(tail.size() - footerStart);
            tail.write(MAGIC);
            out.write(tail.array(), 0, tail.size());
        }
    }

    /// Read from the footer, just as a scan would.
    @Override
    public Map<List<String>, ColumnStatistics> statistics() {

        return new FileColumns(file.toString(), Footer.of(footer(), 0), schema, ReadOptions.LITERAL).exactStatistics();
    }

    private long encodedBytes() {
        long total = 0;
        for (ColumnWriter column : columns) {
            total += column.encodedBytes();
        }
        return total;
    }

    private OutputStream open() throws IOException {
        if (position > 0) {
            return new BufferedOutputStream(Files.newOutputStream(file, APPEND));
        }
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
        out.write(MAGIC);
        position = MAGIC.length;
        return out;
    }

    private void writeRowGroup() throws IOException {
        if (bufferedRows == 0) {
            return;
        }
        try (OutputStream out = open()) {
            RowGroup group = new RowGroup(new ArrayList<>(), 0, bufferedRows).setFile_offset(position);
            for (ColumnWriter column : columns) {
                Written written = column.endChunk().drainTo(out, position);
                chunks.add(written);
                group.addToColumns(written.chunk());
                ColumnMetaData sizes = Objects.requireNonNull(written.chunk().getMeta_data());
                position += sizes.getTotal_compressed_size();
                group.setTotal_byte_size(group.getTotal_byte_size() + sizes.getTotal_uncompressed_size());
            }
            rowGroups.add(group.setTotal_compressed_size(position - group.getFile_offset()));
            writeBloomFilters(group, out);
        }
        bufferedRows = 0;
    }

    /// Straight after their row group, so that they need not be held until the end.
    private void writeBloomFilters(RowGroup group, OutputStream out) throws IOException {
        for (int leaf = 0; leaf < columns.size(); leaf++) {
            ByteSink filter = columns.get(leaf).drainBloomFilter();
            if (filter != null) {
                Objects.requireNonNull(group.columns.get(leaf).meta_data)
                        .setBloom_filter_offset(position)
                        .setBloom_filter_length(filter.size());
                filter.writeTo(out);
                position += filter.size();
            }
        }
    }

    /// All the column indexes and then all the offset indexes, so that a reader fetches either kind at once.
    private void writeIndexes(ByteSink tail) {
        for (Written written : chunks) {
            ColumnIndex index = written.columnIndex();
            if (index != null) {
                int start = tail.size();
                Thrift.write(index, tail);
                written.chunk().setColumn_index_offset(position + start).setColumn_index_length(tail.size() - start);
            }
        }
        for (Written written : chunks) {
            int start = tail.size();
            Thrift.write(written.offsetIndex(), tail);
            written.chunk().setOffset_index_offset(position + start).setOffset_index_length(tail.size() - start);
        }
    }

    private FileMetaData footer() {
        long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
        List<KeyValue> notes = new ArrayList<>(options.dialect().notes());
        notes.add(new KeyValue("org.apache.spark.version").setValue(SPARK_VERSION));
        notes.add(new KeyValue("org.apache.spark.sql.parquet.row.metadata")
                .setValue(TypeJson.print(Schemas.nullable(schema))));
        return new FileMetaData(1, root.flattened().map(SchemaNode::element).toList(), rows, rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(notes);
    }
}
