package dev.vonk.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.avro.AvroFormat;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.write.RandomColumns;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Avro and ORC: what is written comes back, and what is damaged is named.
class BinaryFormatsTest {
    @Property(seed = "3", tries = 80, shrinking = ShrinkingMode.OFF)
    void avroKeepsRandomRows(@ForAll long seed) throws IOException {
        roundTrip("avro", List.of("uncompressed", "snappy", "deflate", "zstandard", "bzip2", "xz"), new Random(seed));
    }

    @Property(seed = "3", tries = 80, shrinking = ShrinkingMode.OFF)
    void orcKeepsRandomRows(@ForAll long seed) throws IOException {
        roundTrip("orc", List.of("none", "snappy", "zlib", "zstd", "lz4", "lzo"), new Random(seed));
    }

    @Test
    void rangesOfAnyLengthHoldEachAvroRecordOnce(@TempDir Path folder) throws IOException {
        Schema schema = SchemaBuilder.record("row").fields().requiredLong("a").endRecord();
        Path path = folder.resolve("a.avro");
        try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
            writer.setSyncInterval(32).create(schema, path.toFile());
            for (long i = 0; i < 200; i++) {
                writer.append(new GenericRecordBuilder(schema).set("a", i).build());
            }
        }
        DataFile file = DataFile.at(Location.of(path));
        AvroFormat usual = AvroFormat.of(Map.of(), new FileOptions(Map.of(), Folders.SETTINGS));
        StructType columns = usual.schema(file);
        for (int bytes : new int[] {1, 15, 16, 17, 50, 333}) {
            List<Split> splits =
                    new AvroFormat(usual.options(), null, usual.calendar(), bytes).splits(file, columns, Pruner.NONE);
            assertThat(Folders.rows(columns, splits, Pruner.NONE))
                    .isEqualTo(LongStream.range(0, 200).mapToObj(List::of).toList());
        }
    }

    @ParameterizedTest
    @CsvSource({"avro,uncompressed", "avro,snappy", "avro,zstandard", "orc,none", "orc,zstd"})
    void damageGivesRowsOrAnErrorThatNamesTheFile(String format, String codec, @TempDir Path folder)
            throws IOException {
        StructType schema =
                Folders.schema(SimpleType.LONG, new ArrayType(StringType.STRING, true), new DecimalType(30, 2));
        List<List<Object>> rows = LongStream.range(0, 50)
                .mapToObj(i -> Folders.row(i * i, List.of(Bytes.of("n" + i)), BigDecimal.valueOf(i, 2)))
                .toList();
        write(format, codec, folder, schema, List.of(Folders.batch(schema, rows)));
        Path file = folder.resolve("damaged");
        byte[] whole;
        try (var written = Files.newDirectoryStream(folder, "part-*")) {
            whole = Files.readAllBytes(written.iterator().next());
        }
        Files.write(file, Arrays.copyOf(whole, whole.length - 9));
        assertThatThrownBy(() -> Folders.rows(open(format, file))).hasMessageContaining(file.toString());

        Random random = new Random(5);
        for (int attempt = 0; attempt < 150; attempt++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(file, damaged);
            try {
                var _ = Folders.rows(open(format, file));
            } catch (VonkException e) {
                assertThat(e).hasMessageContaining(file.toString());
            }
        }
    }

    private static void roundTrip(String format, List<String> codecs, Random random) throws IOException {
        RandomColumns columns = new RandomColumns(random);
        StructType schema = (StructType) storable(columns.struct(3), format);
        List<Batch> batches = random.ints(random.nextInt(5), 0, random.nextInt(10) == 0 ? 3000 : 100)
                .mapToObj(size -> new Batch(
                        schema.types().stream()
                                .map(type -> columns.vector(type, size))
                                .toList(),
                        size))
                .toList();
        Path folder = Files.createTempDirectory("vonk");
        try {
            write(format, codecs.get(random.nextInt(codecs.size())), folder, schema, batches);
            Table table = Formats.open(format, List.of(folder.toString()), Map.of(), schema, Folders.SETTINGS);
            assertThat(Folders.rows(table))
                    .as(schema.sql())
                    .isEqualTo(batches.stream()
                            .flatMap(batch -> Folders.rows(schema, batch).stream())
                            .toList());
        } finally {
            Location.of(folder).delete();
        }
    }

    /// Avro's maps have strings for keys, and ORC has no type for NULL.
    private static DataType storable(DataType type, String format) {
        return switch (type) {
            case SimpleType.NULL -> format.equals("orc") ? SimpleType.INT : type;
            case ArrayType array -> new ArrayType(storable(array.element(), format), true);
            case MapType map ->
                new MapType(format.equals("orc") ? map.key() : StringType.STRING, storable(map.value(), format), true);
            case StructType struct ->
                Folders.schema(struct.types().stream()
                        .map(member -> storable(member, format))
                        .toArray(DataType[]::new));
            default -> type;
        };
    }

    private static void write(String format, String codec, Path folder, StructType schema, List<Batch> batches) {
        TableWrite write = Formats.write(
                format, folder.toString(), schema, List.of(), false, Map.of("compression", codec), Folders.SETTINGS);
        Folders.runTask(write, 0, batches).commit();
    }

    private static Table open(String format, Path path) {
        return Formats.open(format, List.of(path.toString()), Map.of(), null, Folders.SETTINGS);
    }
}
