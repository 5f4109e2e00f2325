package dev.vonk.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SqlParserPropertiesTest {
    @Property(seed = "1", tries = 300)
    void quotedTextComesBackWhole(@ForAll("awkwardText") String text) {
        assertThat(SqlParser.expression("'" + text.replace("\\", "\\\\").replace("'", "''") + "'"))
                .isEqualTo(new Expr.Literal(StringType.STRING, Bytes.of(text)));
        assertThat(SqlParser.multipartName("t.`" + text.replace("`", "``") + "`"))
                .containsExactly("t", text);
    }

    @Property(seed = "2", tries = 2000)
    void anyTextParsesOrFailsAtAPlace(@ForAll("fragments") List<String> fragments) {
        String sql = "SELECT " + String.join(" ", fragments);
        try {
            assertThat(SqlParser.statement(sql)).isInstanceOf(Relation.class);
        } catch (VonkException e) {
            assertThat(e).hasMessageContaining("At line 1, column ");
        }
    }

    @Provide
    Arbitrary<String> awkwardText() {
        return Arbitraries.of("'", "\"", "`", "\\", "u0041", "n", "%", ";", "--", "/*", "\n", "é", "😀")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<List<String>> fragments() {
        String fragments = "a 1 1.5 'x' ' ` ( ) () , . * - > = :: [ ] -> /* 😀 AS FROM JOIN ON NOT IN IS NULL CASE WHEN"
                + " THEN END INTERVAL DAY TO VALUES SELECT UNION LIMIT TRIM( CAST( f( int";
        return Arbitraries.of(fragments.split(" ", -1)).list().ofMaxSize(6);
    }
}
