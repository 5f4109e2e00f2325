package dev.vonk.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.Folders;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class TextPropertiesTest {
    private static final List<String> PIECES =
            List.of("a", "zz", "é", ",", ";", "\"", "\\", "<&", "]]>", " ", "\t", "\n", "|", "😀", "x".repeat(31));
    private static final List<DataType> SIMPLE = List.of(
            SimpleType.BOOLEAN,
            SimpleType.BYTE,
            SimpleType.INT,
            SimpleType.LONG,
            SimpleType.FLOAT,
            SimpleType.DOUBLE,
            SimpleType.DATE,
            SimpleType.TIMESTAMP,
            SimpleType.TIMESTAMP_NTZ,
            StringType.STRING,
            StringType.STRING);
    private static final Settings IN_UTC = Settings.DEFAULTS.with("spark.sql.session.timeZone", "UTC");

    private Path root;
    private Random random;

    @BeforeTry
    void makeFolder() throws IOException {
        root = Files.createTempDirectory("vonk-text");
    }

    @AfterTry
    void removeFolder() throws IOException {
        Location.of(root).delete();
    }

    @Property(tries = 150, seed = "1")
    void whatIsWrittenReadsBack(@ForAll long seed) throws IOException {
        random = new Random(seed);
        Written written = write();
        Settings settings = IN_UTC.with("spark.sql.files.maxPartitionBytes", String.valueOf(random.nextInt(200, 5000)));
        assertThat(read(written.format, written.file, written.options, written.schema, settings))
                .isEqualTo(written.rows);
    }

    @Property(tries = 400, seed = "2")
    void aDamagedFileGivesRowsOrAnError(@ForAll long seed) throws IOException {
        random = new Random(seed);
        Written written = write();
        byte[] bytes = Files.readAllBytes(written.file);
        for (int i = random.nextInt(1, 8); i > 0; i--) {
            bytes[random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 12))] = (byte)
                    (random.nextBoolean() ? random.nextInt() : "\"\\,\n\r{}[]<>/-.e9\0".charAt(random.nextInt(17)));
        }
        Files.write(
                written.file,
                Arrays.copyOf(bytes, random.nextInt(4) == 0 ? random.nextInt(bytes.length) : bytes.length));
        Map<String, String> options = new HashMap<>(written.options);
        options.put("inferSchema", "true");
        options.put("mode", pick("PERMISSIVE", "DROPMALFORMED", "FAILFAST"));
        options.put(
                "unescapedQuoteHandling",
                pick("STOP_AT_DELIMITER", "BACK_TO_DELIMITER", "STOP_AT_CLOSING_QUOTE", "SKIP_VALUE"));
        try {
            assertThat(read(
                            written.format,
                            written.file,
                            options,
                            random.nextBoolean() ? written.schema : null,
                            IN_UTC))
                    .hasSizeLessThanOrEqualTo(10 * written.rows.size() + 20);
        } catch (VonkException e) {
            assertThat(e.condition()).matches("FAILED_READ_FILE.*|MALFORMED_RECORD.*|COLUMN_ALREADY_EXISTS");
        }
    }

    @Property(tries = 150, seed = "3")
    void linesDoNotDependOnWhereAFileIsCut(@ForAll long seed) throws IOException {
        random = new Random(seed);
        String separator = pick("", "", "\n", "\r\n", "a|b", "||", "é");
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(1, 30); i > 0; i--) {
            text.append(pick("a", "b", "|", "é", "\n", "\r", "\r\n", separator, "longer than a word"));
        }
        List<String> lines = new ArrayList<>(
                List.of(text.toString().split(separator.isEmpty() ? "\r\n|\r|\n" : "\\Q" + separator + "\\E", -1)));
        if (lines.getLast().isEmpty()) {
            lines.removeLast();
        }
        Path file = Files.writeString(root.resolve("lines"), text, UTF_8);
        Settings settings = IN_UTC.with("spark.sql.files.maxPartitionBytes", String.valueOf(random.nextInt(1, 12)));
        assertThat(read("text", file, separator.isEmpty() ? Map.of() : Map.of("lineSep", separator), null, settings))
                .isEqualTo(lines.stream().map(line -> List.of(Bytes.of(line))).toList());
    }

    private record Written(
            String format, Map<String, String> options, StructType schema, List<List<Object>> rows, Path file) {}

    private Written write() throws IOException {
        String format = pick("csv", "json", "xml");
        Map<String, String> options = new HashMap<>(Map.of(
                "compression",
                random.nextBoolean() ? "none" : pick("gzip", "bzip2", "deflate", "snappy", "lz4", "zstd"),
                "encoding",
                pick("UTF-8", "UTF-8", "UTF-8", "UTF-16", "UTF-32"),
                "header",
                pick("true", "false"),
                "sep",
                pick(",", ";", "||", "\t"),
                "escape",
                pick("\\", "\""),
                "rowTag",
                "a",
                "multiLine",
                format.equals("csv") ? pick("true", "false") : "false",
                "ignoreLeadingWhiteSpace",
                "false",
                "ignoreTrailingWhiteSpace",
                "false"));
        options.put("lineSep", pick("\n", "\r\n"));
        boolean breaks = !format.equals("csv") || options.get("multiLine").equals("true");
        List<DataType> types =
                new ArrayList<>(struct(format, format.equals("csv") ? 0 : 2).types());
        types.add(SimpleType.INT);
        StructType schema = Folders.schema(types.toArray(DataType[]::new));
        List<List<Object>> rows = Stream.generate(() -> {
                    List<Object> row = members(schema, breaks);
                    // A CSV line of blanks would be no row.
                    row.set(row.size() - 1, 1L);
                    return row;
                })
                .limit(random.nextInt(1, 40))
                .toList();
        Batch batch = Folders.batch(schema, rows);
        TextEncoding encoding = TextEncoding.of(TextSyntax.named(format), schema.fields(), options, IN_UTC);
        Path file = root.resolve("rows" + encoding.suffix());
        FileEncoding.Encoder encoder = encoding.open(file, schema);
        encoder.write(batch, new Scratch());
        encoder.finish();
        return new Written(format, options, schema, Folders.rows(schema, batch), file);
    }

    private static List<List<Object>> read(
            String format, Path file, Map<String, String> options, StructType schema, Settings settings) {
        return Folders.rows(Formats.open(format, List.of(file.toString()), options, schema, settings));
    }

    private StructType struct(String format, int depth) {
        return Folders.schema(Stream.generate(() -> type(format, depth, false))
                .limit(random.nextInt(1, 5))
                .toArray(DataType[]::new));
    }

    /// XML cannot tell an array of arrays from a longer array.
    private DataType type(String format, int depth, boolean inList) {
        int precision = random.nextInt(1, 39);
        boolean flat = inList && format.equals("xml");
        return switch (random.nextInt(depth > 0 ? 10 : 7)) {
            case 0 -> new DecimalType(precision, random.nextInt(precision));
            case 7 -> struct(format, depth - 1);
            case 8 -> flat ? SimpleType.INT : new ArrayType(type(format, depth - 1, true), true);
            case 9 -> new MapType(StringType.STRING, type(format, depth - 1, true), true);
            default -> SIMPLE.get(random.nextInt(SIMPLE.size()));
        };
    }

    private List<Object> members(StructType type, boolean breaks) {
        return new ArrayList<>(type.types().stream()
                .map(each -> random.nextInt(6) == 0 ? null : value(each, breaks))
                .toList());
    }

    private Object value(DataType type, boolean breaks) {
        return switch (type) {
            case SimpleType.BOOLEAN -> random.nextBoolean();
            case SimpleType.BYTE -> signed(8);
            case SimpleType.INT -> signed(32);
            case SimpleType.DATE -> signed(20);
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> signed(44) * 1000;
            case SimpleType.FLOAT -> (double) (float) floating();
            case SimpleType.DOUBLE -> floating();
            case StringType _ -> {
                String text = String.join(
                        "",
                        random.ints(random.nextInt(8), 0, PIECES.size())
                                .mapToObj(PIECES::get)
                                .toList());
                yield Bytes.of(pick("b", "\"", "#") + (breaks ? text : text.replace("\n", "")) + pick("e", "\"", "\\"));
            }
            case DecimalType(int precision, int scale) ->
                new BigDecimal(new BigInteger(random.nextInt(130), random).mod(BigInteger.TEN.pow(precision)), scale)
                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
            case StructType struct -> members(struct, breaks);
            case ArrayType array ->
                Stream.generate(() -> value(array.element(), breaks))
                        .limit(random.nextInt(1, 4))
                        .toList();
            case MapType map ->
                Stream.of("k", "é")
                        .map(key -> Folders.row(Bytes.of(key), value(map.value(), breaks)))
                        .toList();
            default -> signed(64);
        };
    }

    private long signed(int bits) {
        return random.nextLong() >> random.nextInt(64 - bits, 64);
    }

    private double floating() {
        return switch (random.nextInt(4)) {
            case 0 -> (double) signed(30) / 100;
            case 1 -> random.nextGaussian();
            case 2 ->
                List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE)
                        .get(random.nextInt(4));
            default -> Math.scalb(random.nextDouble(), random.nextInt(-1000, 1000));
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
