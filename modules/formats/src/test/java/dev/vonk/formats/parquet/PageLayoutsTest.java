package dev.vonk.formats.parquet;

import static dev.vonk.formats.parquet.HandmadeFile.group;
import static dev.vonk.formats.parquet.HandmadeFile.ids;
import static dev.vonk.formats.parquet.HandmadeFile.join;
import static dev.vonk.formats.parquet.HandmadeFile.leaf;
import static dev.vonk.formats.parquet.HandmadeFile.longs;
import static dev.vonk.formats.parquet.HandmadeFile.packed;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.table.Pruner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Page layouts, schemas and statistics as other writers than DuckDB make them.
class PageLayoutsTest {
    @TempDir
    Path folder;

    @Test
    void smallPagesOfBothVersionsWithAFallbackToPlain() throws IOException {
        Random random = new Random(1);
        HandmadeFile file = new HandmadeFile(leaf("c", Type.INT64, OPTIONAL))
                .dictionary(50, longs(LongStream.range(0, 50).map(id -> -id).toArray()));
        List<Long> expected = new ArrayList<>();
        for (int page = 0; page < 99; page++) {
            int tenthsNull = random.nextInt(3) * 5;
            int[] levels = random.ints(1 + random.nextInt(300), 0, 10)
                    .map(draw -> draw < tenthsNull ? 0 : 1)
                    .toArray();
            int[] ids = random.ints(IntStream.of(levels).sum(), 0, 50).toArray();
            for (int i = 0, next = 0; i < levels.length; i++) {
                expected.add(levels[i] == 0 ? null : Long.valueOf(-ids[next++]));
            }
            Encoding encoding = page < 81 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
            byte[] values = page < 81
                    ? ids(6 + page % 27, ids)
                    : longs(IntStream.of(ids).mapToLong(id -> -id).toArray());
            if (page % 2 == 0) {
                file.page(levels.length, encoding, values, packed(1, levels));
            } else {
                file.secondVersionPage(levels.length, levels.length - ids.length, encoding, values, packed(1, levels));
            }
        }
        Reading.of(file.write(path(), expected.size())).assertColumn(0, expected);
    }

    @Test
    void stringsThatSharePrefixes() throws IOException {
        // Blocks of 128 in 4 miniblocks, 3 values, the first value, the least difference, and 4 widths of 0.
        byte[] prefixes = {-128, 1, 4, 3, 0, 4, 0, 0, 0, 0};
        byte[] suffixLengths = {-128, 1, 4, 3, 8, 1, 0, 0, 0, 0};
        Path path = new HandmadeFile(leaf("c", Type.BYTE_ARRAY, REQUIRED))
                .page(
                        3,
                        Encoding.DELTA_BYTE_ARRAY,
                        join(prefixes, suffixLengths, Bytes.of("axislesst").array()))
                .write(path(), 3);
        assertThat(Reading.of(path).column(0)).map(String::valueOf).containsExactly("axis", "axles", "axlest");
        assertThat(Reading.of(path).column(0, Pruner.NONE, 1, row -> row == 2)).containsExactly(Bytes.of("axlest"));
    }

    @Test
    void booleansInRuns() throws IOException {
        byte[] runs = join(new byte[] {5, 0, 0, 0, 4, 1}, packed(1, 0, 1));
        Path path = new HandmadeFile(leaf("c", Type.BOOLEAN, REQUIRED))
                .page(4, Encoding.RLE, runs)
                .write(path(), 4);
        assertThat(Reading.of(path).column(0)).containsExactly(true, true, false, true);
    }

    @Test
    void int96IsNanosecondsOfAJulianDay() throws IOException {
        byte[] plain = Arrays.copyOf(longs(1_500_999, 2_440_587), 12);
        Reading reading = Reading.of(new HandmadeFile(leaf("c", Type.INT96, REQUIRED))
                .page(1, Encoding.PLAIN, plain)
                .write(path(), 1));
        assertThat(reading.schema().types()).containsExactly(SimpleType.TIMESTAMP);
        assertThat(reading.column(0)).containsExactly(1500 - 86_400_000_000L);
    }

    @Test
    void legacyListsWhoseRowsSpanPages() throws IOException {
        SchemaElement list = group("c", REQUIRED).setConverted_type(ConvertedType.LIST);
        List<Object> plain = List.of(List.of(1L, 2L, 3L), List.of(), List.of(4L));
        List<Object> structs = List.of(List.of(List.of(1L), List.of(2L), List.of(3L)), List.of(), List.of(List.of(4L)));
        SchemaElement member = leaf("x", Type.INT64, REQUIRED);
        assertLists(plain, leaf("c", Type.INT64, REPEATED));
        assertLists(plain, list, leaf("array", Type.INT64, REPEATED));
        assertLists(plain, list, group("bag", REPEATED), member);
        assertLists(structs, list, group("array", REPEATED), member);
        assertLists(structs, list, group("c_tuple", REPEATED), member);
    }

    private void assertLists(List<Object> expected, SchemaElement... schema) throws IOException {
        Path path = new HandmadeFile(schema)
                .page(2, Encoding.PLAIN, longs(1, 2), packed(1, 0, 1), packed(1, 1, 1))
                .page(3, Encoding.PLAIN, longs(3, 4), packed(1, 1, 0, 0), packed(1, 1, 0, 1))
                .write(path(), 3);
        assertThat(Reading.of(path).column(0, Pruner.NONE, 1, _ -> true)).isEqualTo(expected);
        assertThat(Reading.of(path).column(0, Pruner.NONE, 3, row -> row > 0)).isEqualTo(expected.subList(1, 3));
    }

    @Test
    void pagesThatTheIndexRulesOutAreNeverDecompressed() throws IOException {
        List<ByteBuffer> least =
                Stream.of(longs(1), longs(10), longs(20)).map(ByteBuffer::wrap).toList();
        List<ByteBuffer> greatest =
                Stream.of(longs(2), longs(12), longs(21)).map(ByteBuffer::wrap).toList();
        Path path = new HandmadeFile(leaf("c", Type.INT64, REQUIRED))
                .snappyPage(2, Encoding.PLAIN, 16, new byte[] {16, -1, -1})
                .page(3, Encoding.PLAIN, longs(10, 11, 12))
                .page(2, Encoding.PLAIN, longs(20, 21))
                .write(
                        path(),
                        7,
                        null,
                        new ColumnIndex(List.of(false, false, false), least, greatest, BoundaryOrder.ASCENDING));
        Reading reading = Reading.of(path);
        assertThat(reading.candidates(11L)).containsExactly(10L, 11L, 12L);
        assertThat(reading.candidates(15L)).isEmpty();
        assertThatThrownBy(() -> reading.candidates(1L)).hasMessageContaining("Snappy");
    }

    @Test
    void boundsThatLeaveOutNanOrIgnoreTheSignDoNotLoseRows() throws IOException {
        byte[] one = longs(Double.doubleToLongBits(1));
        Path doubles = new HandmadeFile(leaf("c", Type.DOUBLE, REQUIRED))
                .page(2, Encoding.PLAIN, join(one, longs(Double.doubleToLongBits(Double.NaN))))
                .write(path(), 2, new Statistics().setMin_value(one).setMax_value(one), null);
        assertThat(Reading.of(doubles).candidates(Double.NaN)).hasSize(2);
        assertThat(Reading.of(doubles).candidates(0.5)).isEmpty();

        // Compared as signed bytes, as the deprecated bounds are, "aé" comes before "ab".
        Path strings = new HandmadeFile(leaf("c", Type.BYTE_ARRAY, REQUIRED))
                .page(
                        3,
                        Encoding.PLAIN,
                        Bytes.of("\3\0\0\0aé\2\0\0\0ab\1\0\0\0c").array())
                .write(
                        path(),
                        3,
                        new Statistics()
                                .setMin(Bytes.of("aé").array())
                                .setMax(Bytes.of("c").array()),
                        null);
        assertThat(Reading.of(strings).candidates(Bytes.of("ab"))).hasSize(3);
    }

    @Test
    void snappyCopiesFromFurtherBackThanTheWindow() throws IOException {
        long[] values = new Random(2).longs(1 << 17).toArray();
        // 2^20 + 8 bytes: a literal of 2^20, and a copy of 8 from 2^20 back.
        byte[] block = join(new byte[] {-120, -128, 64, (byte) (62 << 2), -1, -1, 15}, longs(values), new byte[] {
            7 << 2 | 3, 0, 0, 16, 0
        });
        Path path = new HandmadeFile(leaf("c", Type.INT64, REQUIRED))
                .snappyPage(values.length + 1, Encoding.PLAIN, (1 << 20) + 8, block)
                .write(path(), values.length + 1L);
        assertThat(Reading.of(path).column(0))
                .isEqualTo(LongStream.concat(LongStream.of(values), LongStream.of(values[0]))
                        .boxed()
                        .toList());
    }

    private Path path() throws IOException {
        return Files.createTempFile(folder, "handmade", ".parquet");
    }

    @Test
    void levelsMayBePackedHighestBitFirst(@TempDir Path directory) throws IOException {
        Path path = new HandmadeFile(
                        HandmadeFile.group("outer", FieldRepetitionType.OPTIONAL),
                        HandmadeFile.leaf("inner", Type.INT64, FieldRepetitionType.OPTIONAL))
                .bitPackedPage(5, new byte[] {(byte) 0b10_01_00_10, 0b01_000000}, HandmadeFile.longs(7, 8))
                .write(directory.resolve("old.parquet"), 5);
        List<Object> empty = Collections.singletonList(null);
        assertThat(Reading.of(path).column(0)).containsExactly(List.of(7L), empty, null, List.of(8L), empty);
    }
}
