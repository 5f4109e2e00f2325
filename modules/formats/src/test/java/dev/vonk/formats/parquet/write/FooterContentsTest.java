package dev.vonk.formats.parquet.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.Folders;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.Codec;
import dev.vonk.formats.parquet.Thrift;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaded.parquet.org.apache.thrift.TBase;

/// What readers skip by: statistics, dictionaries and page indexes.
class FooterContentsTest {
    @TempDir
    Path folder;

    private byte[] file;

    @Test
    void aBoundOfZeroTakesInBothZeros() throws IOException {
        Statistics zeros = statistics(SimpleType.DOUBLE, 0.0, null);
        assertThat(littleEndian(zeros.getMin_value()).getLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(littleEndian(statistics(SimpleType.FLOAT, -0.0).getMax_value())
                        .getInt())
                .isZero();
        assertThat(zeros.getNull_count()).isEqualTo(1);
        assertThat(zeros.isSetNan_count()).isTrue();
    }

    @Test
    void aChunkWithNanHasNoBounds() throws IOException {
        ColumnChunk chunk = write(SimpleType.DOUBLE, List.of(1.0, Double.NaN, Double.NaN, Double.NaN));
        assertThat(chunk.getMeta_data().getStatistics())
                .isEqualTo(
                        new Statistics().setNull_count(0).setDistinct_count(2).setNan_count(3));
        assertThat(chunk.isSetColumn_index_offset()).isFalse();
    }

    @Test
    void longStringsGiveShortBoundsThatAreText() throws IOException {
        Statistics statistics =
                statistics(StringType.STRING, Bytes.of("a" + "é".repeat(50)), Bytes.of("b" + "ÿ".repeat(50)));
        assertThat(new String(statistics.getMin_value(), UTF_8)).isEqualTo("a" + "é".repeat(31));
        assertThat(new String(statistics.getMax_value(), UTF_8)).isEqualTo("c");
        assertThat(statistics.isIs_min_value_exact() || statistics.isIs_max_value_exact())
                .isFalse();
    }

    @Test
    void bytesAreUnsignedAndDecimalsSigned() throws IOException {
        Statistics strings =
                statistics(StringType.STRING, Bytes.of("same start z"), Bytes.of("é"), Bytes.of("same start a"));
        assertThat(new String(strings.getMin_value(), UTF_8)).isEqualTo("same start a");
        assertThat(new String(strings.getMax_value(), UTF_8)).isEqualTo("é");
        Statistics decimals = statistics(
                new DecimalType(30, 0),
                new BigDecimal(200),
                new BigDecimal(-3),
                new BigDecimal(5),
                new BigDecimal(-300));
        assertThat(new BigInteger(decimals.getMin_value())).isEqualTo(-300);
        assertThat(new BigInteger(decimals.getMax_value())).isEqualTo(200);
    }

    @Test
    void aDictionaryThatOverflowsLateLeavesOnlyPlainPages() throws IOException {
        List<Long> values = LongStream.range(0, 100_000)
                .map(i -> i < 50_000 ? i % 7 : i)
                .boxed()
                .toList();
        ColumnChunk chunk = write(SimpleType.LONG, values);
        assertThat(chunk.getMeta_data().getEncodings()).doesNotContain(Encoding.RLE_DICTIONARY);
        assertThat(chunk.getMeta_data().getStatistics().isSetDistinct_count()).isFalse();
        assertThat(Folders.read(folder).stream().map(List::getFirst).toList()).isEqualTo(values);
    }

    @Test
    void theIndexesDescribeEachPage() throws IOException {
        ColumnChunk chunk = write(
                SimpleType.LONG,
                LongStream.range(0, 2500)
                        .mapToObj(i -> i < 2000 ? -i / 100 : null)
                        .toList());
        assertThat(chunk.getMeta_data().getEncodings()).contains(Encoding.RLE_DICTIONARY);
        assertThat(chunk.getMeta_data().getStatistics().getDistinct_count()).isEqualTo(20);

        ColumnIndex index = read(new ColumnIndex(), chunk.getColumn_index_offset());
        assertThat(index.getNull_pages()).containsExactly(false, false, true);
        assertThat(index.getNull_counts()).containsExactly(0L, 0L, 500L);
        assertThat(index.getBoundary_order()).isEqualTo(BoundaryOrder.DESCENDING);
        assertThat(index.getMin_values().get(1).order(LITTLE_ENDIAN).getLong()).isEqualTo(-19);
        assertThat(index.getMax_values().get(1).order(LITTLE_ENDIAN).getLong()).isEqualTo(-10);

        List<PageLocation> pages =
                read(new OffsetIndex(), chunk.getOffset_index_offset()).getPage_locations();
        assertThat(pages).extracting(PageLocation::getFirst_row_index).containsExactly(0L, 1000L, 2000L);
        for (PageLocation page : pages) {
            PageHeader header = new PageHeader();
            int headerSize = Thrift.read(header, file, (int) page.getOffset(), page.getCompressed_page_size());
            CRC32 checksum = new CRC32();
            checksum.update(file, (int) page.getOffset() + headerSize, header.getCompressed_page_size());
            assertThat(header.getCrc()).isEqualTo((int) checksum.getValue());
            assertThat(page.getCompressed_page_size()).isEqualTo(headerSize + header.getCompressed_page_size());
        }
    }

    private Statistics statistics(DataType type, Object... values) throws IOException {
        return write(type, Arrays.asList(values)).getMeta_data().getStatistics();
    }

    private ColumnChunk write(DataType type, List<?> values) throws IOException {
        StructType schema = Folders.schema(type);
        Path path = folder.resolve("file.parquet");
        FileEncoding.Encoder encoder = new ParquetEncoding(
                        Codec.SNAPPY,
                        Dialect.of(new FileOptions(Map.of(), Folders.SETTINGS)),
                        new ColumnOptions(Map.of()),
                        ParquetEncoding.VOrder.OFF,
                        1 << 20,
                        1 << 25,
                        1000,
                        1 << 20)
                .open(path, schema);
        encoder.write(
                Folders.batch(
                        schema, values.stream().map(value -> Folders.row(value)).toList()),
                new Scratch());
        encoder.finish();
        file = Files.readAllBytes(path);
        int footerEnd = file.length - 8;
        return read(new FileMetaData(), footerEnd - littleEndian(file).getInt(footerEnd))
                .getRow_groups()
                .getFirst()
                .getColumns()
                .getFirst();
    }

    private <T extends TBase<?, ?>> T read(T structure, long offset) {
        assertThat(Thrift.read(structure, file, (int) offset, file.length - (int) offset))
                .isPositive();
        return structure;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }
}
