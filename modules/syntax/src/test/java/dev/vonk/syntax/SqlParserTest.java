package dev.vonk.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.grammar.SqlLexer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlParserTest {
    @TestFactory
    Stream<DynamicTest> expressions() throws IOException {
        return cases("expressions.txt", SqlParser::expression);
    }

    @TestFactory
    Stream<DynamicTest> statements() throws IOException {
        return cases("statements.txt", SqlParser::statement);
    }

    @TestFactory
    Stream<DynamicTest> whatSparkAcceptsIsNeverASyntaxError() throws IOException {
        return lines("valid-in-spark.txt").stream()
                .map(sql -> dynamicTest(
                        sql,
                        () -> assertThat(outcome(sql, SqlParser::statement)).doesNotStartWith("error PARSE_")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT * FROM STREAM (t)                | Structured Streaming
            SELECT TRANSFORM (a) USING 'cat' FROM t | TRANSFORM
            CREATE STREAMING TABLE t                | CREATE STREAMING TABLE
            """)
    void refusalsNameTheFeature(String sql, String feature) {
        VonkException error = catchThrowableOfType(VonkException.class, () -> SqlParser.statement(sql));
        assertThat(error.kind()).isEqualTo(VonkException.Kind.UNSUPPORTED);
        assertThat(error.reason()).contains(feature);
    }

    @Test
    void everyKeywordCanNameAColumn() {
        for (int type = 1; type < SqlLexer.SEMICOLON; type++) {
            String keyword = SqlLexer.VOCABULARY.getSymbolicName(type);
            assertThat(Trees.text(SqlParser.expression("t." + keyword + " AS " + keyword)))
                    .isEqualTo("Alias(t." + keyword + ", " + keyword + ")");
        }
    }

    @Test
    void binaryLiteralWithAnOddNumberOfDigitsIsPaddedOnTheLeft() {
        assertThat(SqlParser.expression("X'416'"))
                .isEqualTo(new Expr.Literal(SimpleType.BINARY, new Bytes(new byte[] {0x04, 0x16})));
    }

    @Test
    void schemaHasTwoSpellings() {
        assertThat(SqlParser.schema("id LONG NOT NULL, `a b` MAP<STRING, ARRAY<DEC(5, 2)>>"))
                .isEqualTo(SqlParser.schema("struct<id: bigint not null, `a b`: map<string, array<decimal(5,2)>>>"))
                .extracting(schema -> schema.sql())
                .isEqualTo("STRUCT<id: BIGINT NOT NULL, a b: MAP<STRING, ARRAY<DECIMAL(5,2)>>>");
    }

    @Test
    void syntaxErrorIsPlacedInUtf16Units() {
        String sql = "SELECT '😀',\n  '😀' ) FROM t";
        VonkException error = catchThrowableOfType(VonkException.class, () -> SqlParser.statement(sql));
        assertThat(error.origin().start()).isEqualTo(sql.indexOf(')'));
        assertThat(error).hasMessageContaining("line 2, column 7");
    }

    @Test
    void longChainsParseAndEndlessNestingIsAnError() {
        assertThat(SqlParser.expression(String.join(" OR ", Collections.nCopies(20_000, "a = 1"))))
                .isInstanceOfSatisfying(
                        Expr.Call.class, call -> assertThat(call.name()).isEqualTo("or"));
        assertThat(outcome("~".repeat(200_000) + "a", SqlParser::expression))
                .isEqualTo("error FAILED_TO_PARSE_TOO_COMPLEX");
    }

    @Test
    void scriptSplitsOnlyAtItsOwnSemicolonsAndKeepsLineNumbers() {
        var statements = SqlScript.statements("SELECT ';' /* ; */ `;`;; -- ;\r\nSELECT 2;\r\n\r\nSELECT )");
        assertThat(statements).hasSize(3);
        assertThat(Trees.text(statements.get(0).parse(Bindings.NONE))).isEqualTo("Select(OneRow(), [Alias(;, ;)])");
        assertThatThrownBy(() -> statements.get(2).parse(Bindings.NONE)).hasMessageContaining("line 4, column 8");
    }

    @Test
    void scriptKeepsABlockWhole() {
        String block = "BEGIN IF CASE WHEN a THEN b END THEN SELECT 1; END IF; l: LOOP LEAVE l; END LOOP l; END";
        assertThat(SqlScript.statements("SELECT begin; " + block + "; SELECT 2"))
                .hasSize(3);
        assertThat(List.of(block + ";", "BEGIN END IF IF;")).allMatch(SqlScript::isComplete);
        assertThat(List.of(block, "BEGIN SELECT 1;", "BEGIN BEGIN SELECT 1; END;"))
                .noneMatch(SqlScript::isComplete);
    }

    @Test
    void scriptIsCompleteOnlyBetweenStatements() {
        assertThat(List.of("", "SELECT 1;", "SELECT 1; -- done")).allMatch(SqlScript::isComplete);
        assertThat(List.of("SELECT 1", "SELECT 'a;", "SELECT 1; /* ;", "SELECT `a;"))
                .noneMatch(SqlScript::isComplete);
    }

    /// In these files, each line of SQL is followed by its tree or its error.
    private static Stream<DynamicTest> cases(String file, Function<String, Object> parser) throws IOException {
        List<String> lines = lines(file);
        return IntStream.range(0, lines.size() / 2)
                .mapToObj(i -> dynamicTest(
                        lines.get(2 * i),
                        () -> assertThat(outcome(lines.get(2 * i), parser))
                                .as(lines.get(2 * i))
                                .isEqualTo(lines.get(2 * i + 1).strip())));
    }

    private static String outcome(String sql, Function<String, Object> parser) {
        try {
            Object tree = parser.apply(sql);
            return (tree instanceof Expr.Literal literal ? literal.type().sql() + " " : "") + Trees.text(tree);
        } catch (VonkException e) {
            return "error " + e.condition();
        }
    }

    private static List<String> lines(String file) throws IOException {
        try (InputStream in = SqlParserTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
