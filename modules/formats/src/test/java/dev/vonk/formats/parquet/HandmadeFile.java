package dev.vonk.formats.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/// Builds a file of one column page by page, for the layouts that DuckDB does not write.
final class HandmadeFile {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<SchemaElement> path;
    private final List<PageLocation> locations = new ArrayList<>();
    private final List<Encoding> encodings = new ArrayList<>();
    private long entries;

    /// `path` leads from the column to its one leaf.
    HandmadeFile(SchemaElement... path) {
        this.path = List.of(path);
        bytes.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
    }

    static SchemaElement leaf(String name, Type type, FieldRepetitionType repetition) {
        return new SchemaElement(name).setType(type).setRepetition_type(repetition);
    }

    static SchemaElement group(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setNum_children(1).setRepetition_type(repetition);
    }

    static byte[] longs(long... values) {
        ByteBuffer plain = ByteBuffer.allocate(Long.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        plain.asLongBuffer().put(values);
        return plain.array();
    }

    /// Values of `width` bits as one bit-packed run.
    static byte[] packed(int width, int... values) {
        int groups = (values.length + 7) / 8;
        BitSet bits = new BitSet();
        for (int bit = 0; bit < values.length * width; bit++) {
            bits.set(bit, (values[bit / width] >>> bit % width & 1) == 1);
        }
        byte[] header = {(byte) (groups << 1 | 0x81), (byte) (groups >>> 6)};
        return join(header, Arrays.copyOf(bits.toByteArray(), groups * width));
    }

    static byte[] ids(int width, int... ids) {
        return join(new byte[] {(byte) width}, packed(width, ids));
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        Stream.of(parts).forEach(joined::writeBytes);
        return joined.toByteArray();
    }

    HandmadeFile dictionary(int size, byte[] plain) {
        PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, plain.length, 0)
                .setDictionary_page_header(new DictionaryPageHeader(size, Encoding.PLAIN));
        return add(header, compress(plain));
    }

    /// A page of the first version. `levels` are the repetition and definition levels that the column has.
    HandmadeFile page(int count, Encoding encoding, byte[] values, byte[]... levels) {
        byte[] plain = values;
        for (byte[] run : Arrays.asList(levels).reversed()) {
            plain = join(Arrays.copyOf(longs(run.length), Integer.BYTES), run, plain);
        }
        return snappyPage(count, encoding, plain.length, compress(plain));
    }

    HandmadeFile snappyPage(int count, Encoding encoding, int size, byte[] compressed) {
        count(count, encoding);
        return add(
                new PageHeader(PageType.DATA_PAGE, size, 0)
                        .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
                compressed);
    }

    /// A page of the first version, whose definition levels are in the oldest encoding.
    HandmadeFile bitPackedPage(int count, byte[] definitions, byte[] values) {
        count(count, Encoding.PLAIN);
        byte[] plain = join(definitions, values);
        DataPageHeader header = new DataPageHeader(count, Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED);
        return add(new PageHeader(PageType.DATA_PAGE, plain.length, 0).setData_page_header(header), compress(plain));
    }

    HandmadeFile secondVersionPage(int count, int nulls, Encoding encoding, byte[] values, byte[] definitions) {
        count(count, encoding);
        PageHeader header = new PageHeader(PageType.DATA_PAGE_V2, definitions.length + values.length, 0)
                .setData_page_header_v2(new DataPageHeaderV2(count, nulls, count, encoding, definitions.length, 0));
        return add(header, join(definitions, compress(values)));
    }

    private void count(int count, Encoding encoding) {
        locations.add(new PageLocation(bytes.size(), 0, entries));
        encodings.add(encoding);
        entries += count;
    }

    private HandmadeFile add(PageHeader header, byte[] body) {
        CRC32 checksum = new CRC32();
        checksum.update(body);
        Thrift.write(header.setCompressed_page_size(body.length).setCrc((int) checksum.getValue()), bytes);
        bytes.writeBytes(body);
        return this;
    }

    private static byte[] compress(byte[] plain) {
        byte[] compressed = new byte[Codec.SNAPPY.maxCompressedLength(plain.length)];
        return Arrays.copyOf(compressed, Codec.SNAPPY.compress(plain, 0, plain.length, compressed, 0));
    }

    Path write(Path file, long rows) throws IOException {
        return write(file, rows, null, null);
    }

    Path write(Path file, long rows, Statistics statistics, ColumnIndex index) throws IOException {
        List<String> names = path.stream().map(SchemaElement::getName).toList();
        int size = bytes.size() - 4;
        ColumnChunk chunk = new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                                path.getLast().type, encodings, names, CompressionCodec.SNAPPY, entries, size, size, 4)
                        .setStatistics(statistics));
        if (index != null) {
            int start = bytes.size();
            Thrift.write(index, bytes);
            chunk.setColumn_index_offset(start).setColumn_index_length(bytes.size() - start);
            start = bytes.size();
            Thrift.write(new OffsetIndex(locations), bytes);
            chunk.setOffset_index_offset(start).setOffset_index_length(bytes.size() - start);
        }
        List<SchemaElement> schema = new ArrayList<>(path);
        schema.addFirst(new SchemaElement("root").setNum_children(1));
        int footer = bytes.size();
        Thrift.write(new FileMetaData(1, schema, rows, List.of(new RowGroup(List.of(chunk), size, rows))), bytes);
        bytes.write(longs(bytes.size() - footer), 0, Integer.BYTES);
        bytes.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        return Files.write(file, bytes.toByteArray());
    }
}
