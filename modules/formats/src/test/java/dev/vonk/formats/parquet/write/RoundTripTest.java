package dev.vonk.formats.parquet.write;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.Folders;
import dev.vonk.plan.table.Table;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/// Random rows under random options come back the same through our reader and through DuckDB.
class RoundTripTest {
    private static final List<String> CODECS = List.of("none", "snappy", "zstd", "gzip", "lz4");

    @Property(seed = "7", tries = 120, shrinking = ShrinkingMode.OFF)
    void bothReadersSeeWhatWasWritten(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        RandomColumns columns = new RandomColumns(random);
        StructType schema = columns.struct(3);
        List<Batch> batches = random.ints(random.nextInt(6), 0, random.nextInt(10) == 0 ? 5000 : 200)
                .mapToObj(size -> new Batch(
                        schema.types().stream()
                                .map(type -> columns.vector(type, size))
                                .toList(),
                        size))
                .toList();
        List<List<Object>> rows = batches.stream()
                .flatMap(batch -> Folders.rows(schema, batch).stream())
                .toList();
        Map<String, String> options = Map.of(
                "compression",
                CODECS.get(random.nextInt(CODECS.size())),
                "parquet.vorder.enabled",
                String.valueOf(seed % 2 == 0),
                "parquet.vorder.reorder",
                "false",
                "parquet.enable.dictionary",
                String.valueOf(random.nextInt(4) > 0),
                "parquet.page.row.count.limit",
                random.nextBoolean() ? "37" : "20000",
                "parquet.block.row.count.limit",
                random.nextBoolean() ? "300" : "100000");
        Path folder = Files.createTempDirectory("vonk");
        try {
            Folders.runTask(Folders.start(folder, schema, false, options), 0, batches)
                    .commit();

            assertThat(readWithDuckDb(folder, schema))
                    .as(schema.sql())
                    .isEqualTo(rows.stream().map(row -> text(schema, row)).toList());
            Table table = Folders.open(folder, Map.of());
            assertThat(table.schema()).isEqualTo(schema);
            assertThat(Folders.rows(table)).as(schema.sql()).isEqualTo(rows);
        } finally {
            for (File file : folder.toFile().listFiles()) {
                Files.delete(file.toPath());
            }
            Files.delete(folder);
        }
    }

    private static List<String> readWithDuckDb(Path folder, StructType schema) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(
                        "SELECT " + textSql(schema, "t", 0) + " FROM '" + folder + "/*.parquet' t")) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }

    /// DuckDB's SQL for the same text as [#text]. Each function takes only the type that the column should have.
    private static String textSql(DataType type, String value, int depth) {
        String element = "e" + depth;
        String sql = switch (type) {
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> textSql(field.type(), value + "['" + field.name() + "']", depth))
                        .collect(joining(" || ',' || ", "'(' || ", " || ')'"));
            case ArrayType _, MapType _ ->
                "'(' || array_to_string(list_transform(%s, lambda %s: %s), ',') || ')'"
                        .formatted(
                                type instanceof MapType ? "map_entries(" + value + ")" : value,
                                element,
                                textSql(Values.elementType(type), element, depth + 1));
            case StringType _ -> "hex(encode(" + value + "))";
            case SimpleType.BINARY -> "hex(" + value + ")";
            case SimpleType.DATE -> "(" + value + " - DATE '1970-01-01')::VARCHAR";
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> "epoch_us(" + value + ")::VARCHAR";
            case SimpleType.FLOAT, SimpleType.DOUBLE -> value + "::DOUBLE::BIT::BIGINT::VARCHAR";
            default -> value + "::VARCHAR";
        };
        return "CASE WHEN " + value + " IS NULL THEN 'null' ELSE " + sql + " END";
    }

    private static String text(DataType type, Object value) {
        return switch (value) {
            case null -> "null";
            case List<?> members ->
                IntStream.range(0, members.size())
                        .mapToObj(i -> text(
                                type instanceof StructType struct
                                        ? struct.types().get(i)
                                        : Values.elementType(type),
                                members.get(i)))
                        .collect(joining(",", "(", ")"));
            case Bytes bytes -> HexFormat.of().withUpperCase().formatHex(bytes.array());
            case Double number -> String.valueOf(Double.doubleToLongBits(number));
            case BigDecimal decimal -> decimal.toPlainString();
            default -> value.toString();
        };
    }
}
