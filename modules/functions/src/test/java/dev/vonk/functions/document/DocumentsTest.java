package dev.vonk.functions.document;

import static dev.vonk.functions.Evaluation.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
    private static final List<DataType> LEAVES = List.of(
            SimpleType.BOOLEAN,
            SimpleType.LONG,
            SimpleType.DOUBLE,
            SimpleType.DATE,
            SimpleType.TIMESTAMP,
            StringType.STRING,
            new DecimalType(9, 2),
            new DecimalType(38, 10));
    private static final int[] CHARACTERS =
            "ab,;\"'\\<>&]#é😀\n\t ".codePoints().toArray();
    private static final Expression ONE_STRING =
            schema(new StructType(List.of(new Field("a", StringType.STRING, true))));

    @Property(tries = 150, seed = "1")
    void jsonReadsBack(@ForAll long seed) {
        StructType type = struct(new Random(seed), 3);
        readsBack(call("from_json", call("to_json", input(0, type)), schema(type)), type, seed);
    }

    @Test
    void aResultKeepsTheCommentsOfItsSchema() {
        StructType inner = new StructType(List.of(new Field("b", SimpleType.INT, false).withComment("inner")));
        StructType outer = new StructType(List.of(new Field("a", inner, false).withComment("outer")));
        Field a = ((StructType) call("from_json", "{}", schema(outer)).type())
                .fields()
                .getFirst();
        Field b = ((StructType) a.type()).fields().getFirst();
        assertThat(List.of(a, b)).allMatch(Field::nullable).map(Field::comment).containsExactly("outer", "inner");
    }

    @Property(tries = 150, seed = "2")
    void aVariantReadsBack(@ForAll long seed) {
        StructType type = struct(new Random(seed), 3);
        readsBack(cast(call("to_variant_object", input(0, type)), type), type, seed);
        readsBack(cast(call("parse_json", call("to_json", input(0, type))), type), type, seed);
    }

    @Property(tries = 150, seed = "3")
    void csvReadsBack(@ForAll long seed) {
        StructType type = struct(new Random(seed), 0);
        Expression options =
                call("map", "sep", List.of(",", ";;", "\\t").get((int) (seed & 1) + (int) (seed >> 1 & 1)));
        readsBack(call("from_csv", call("to_csv", input(0, type), options), schema(type), options), type, seed);
    }

    @Property(tries = 100, seed = "4")
    void xmlReadsBack(@ForAll long seed) {
        StructType type = struct(new Random(seed), 0);
        readsBack(call("from_xml", call("to_xml", input(0, type)), schema(type)), type, seed);
    }

    @Property(tries = 500, seed = "5")
    void aDamagedVariantIsPrintedOrRefused(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = ((Bytes)
                        Evaluator.constant(call("parse_json", "{\"a\": [1, 2.5, \"x\", {\"b\": 1e3}], \"c\": 300}")))
                .array();
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        Literal damaged =
                new Literal(SimpleType.VARIANT, new Bytes(Arrays.copyOf(bytes, bytes.length - random.nextInt(2))));
        try {
            assertThat(Evaluator.constant(call("to_json", damaged))).isNotNull();
        } catch (VonkException e) {
            assertThat(e.condition()).isIn("MALFORMED_VARIANT", "UNSUPPORTED_FEATURE");
        }
    }

    @Test
    void anEntityReadsNoFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "private");
        String xml = "<!DOCTYPE r [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><r><a>&e;</a></r>";
        assertThat(shown(call("from_xml", xml, ONE_STRING))).isEqualTo("{NULL}");
        assertThat(shown(call("xpath_string", xml, "r/a"))).startsWith("MALFORMED_RECORD_IN_PARSING");
    }

    @Test
    void aDocumentThatIsNestedTooDeeplyIsMalformed() {
        String json = "[".repeat(100_000) + "]".repeat(100_000);
        assertThat(shown(call("get_json_object", json, "$"))).isEqualTo("NULL");
        assertThat(shown(call("try_parse_json", json))).isEqualTo("NULL");
        assertThat(shown(call("from_xml", "<a>".repeat(100_000) + "</a>".repeat(100_000), ONE_STRING)))
                .isEqualTo("{NULL}");
    }

    @Test
    void aBadOptionIsRefusedWithNoRowRead() {
        Expression column = input(0, StringType.STRING);
        assertThat(shown(() -> call("from_json", column, ONE_STRING, call("map", "allowComments", "perhaps"))))
                .isEqualTo("INVALID_PARAMETER_VALUE");
        assertThat(shown(() -> call("from_csv", column, ONE_STRING, call("map", "unescapedQuoteHandling", "GUESS"))))
                .isEqualTo("INVALID_PARAMETER_VALUE");
        assertThat(shown(() -> call("from_xml", column, ONE_STRING, call("map", "rowValidationXSDPath", "a.xsd"))))
                .isEqualTo("INVALID_PARAMETER_VALUE");
    }

    @Test
    void aKeyCannotAddMarkup() {
        assertThat(shown(call("to_xml", call("named_struct", "m", call("map", "a><b", 1)))))
                .isEqualTo("INVALID_PARAMETER_VALUE");
    }

    private static Expression schema(DataType type) {
        return new Literal(type, null);
    }

    private static void readsBack(Expression thereAndBack, StructType type, long seed) {
        Random random = new Random(seed);
        List<Object> rows =
                IntStream.range(0, 8).mapToObj(_ -> value(type, random)).toList();
        check(thereAndBack, List.of(type), List.of(rows), seed, List::getFirst);
    }

    private static StructType struct(Random random, int depth) {
        return new StructType(IntStream.range(0, 2 + random.nextInt(3))
                .mapToObj(i -> new Field("f" + i, type(random, depth), true))
                .toList());
    }

    private static DataType type(Random random, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(6)) {
            case 0 -> struct(random, depth - 1);
            case 1 -> new ArrayType(type(random, depth - 1), true);
            case 2 -> new MapType(StringType.STRING, type(random, depth - 1), true);
            default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    }

    private static Object valueOrNull(DataType type, Random random) {
        return random.nextInt(6) == 0 ? null : value(type, random);
    }

    /// Strings have no blanks at their ends, which CSV and XML drop. Keys are in order, as a variant keeps them.
    private static Object value(DataType type, Random random) {
        return switch (type) {
            case StructType struct ->
                struct.types().stream()
                        .map(member -> valueOrNull(member, random))
                        .toList();
            case ArrayType array ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(_ -> valueOrNull(array.element(), random))
                        .toList();
            case MapType map ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> Arrays.asList(Bytes.of(i + text(random)), valueOrNull(map.value(), random)))
                        .toList();
            case StringType _ -> Bytes.of(text(random));
            case DecimalType decimal ->
                BigDecimal.valueOf(random.nextInt(-999_999, 999_999))
                        .pow(decimal.precision() / 9)
                        .movePointLeft(decimal.scale());
            case SimpleType.BOOLEAN -> random.nextBoolean();
            case SimpleType.DOUBLE -> Math.scalb(random.nextGaussian(), random.nextInt(-80, 80));
            case SimpleType.DATE -> random.nextLong(-100_000, 100_000);
            case SimpleType.TIMESTAMP -> 1000 * random.nextLong(4_000_000_000_000L);
            default -> random.nextLong() >> random.nextInt(64);
        };
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(40), 0, CHARACTERS.length).forEach(i -> text.appendCodePoint(CHARACTERS[i]));
        return text.toString().isBlank() ? "x" : text.toString().strip();
    }
}
