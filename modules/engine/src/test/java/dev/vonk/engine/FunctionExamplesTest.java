package dev.vonk.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Every function has a description and an example, and the example is true.
class FunctionExamplesTest {
    private static final Engine ENGINE = new Engine(Settings.DEFAULTS);

    static Set<String> names() {
        return Functions.names();
    }

    @AfterAll
    static void stop() {
        ENGINE.close();
    }

    @ParameterizedTest
    @MethodSource("names")
    void exampleHolds(String name) {
        List<Scalar> described = Registry.declarations(name).stream()
                .filter(declared -> !declared.about().isEmpty())
                .toList();
        assertThat(described).isNotEmpty();
        for (Scalar declared : described) {
            int arrow = declared.example().lastIndexOf(" => ");
            assertThat(shown(ENGINE.newSession(), declared.example().substring(0, arrow)))
                    .isEqualTo(declared.example().substring(arrow + " => ".length()));
        }
    }

    /// The file has Spark 4.1's answers, with ANSI on and off: a type and a value, or the condition of an error.
    @ParameterizedTest
    @CsvFileSource(resources = "/scalar-answers.tsv", delimiter = '\t', quoteCharacter = '`')
    void edgeCaseHasSparksAnswer(String expression, String underAnsi, String otherwise) {
        assertThat(answer(expression, true)).isEqualTo(underAnsi);
        assertThat(answer(expression, false)).isEqualTo(otherwise == null ? underAnsi : otherwise);
    }

    private static String answer(String expression, boolean ansi) {
        Session session = ENGINE.newSession();
        session.set(Setting.ANSI.key(), String.valueOf(ansi));
        session.set(Setting.TIME_ZONE.key(), "America/Los_Angeles");
        try {
            String type = session.schema(query(session, expression))
                    .types()
                    .getFirst()
                    .sql();
            return (type + " " + shown(session, expression)).strip();
        } catch (VonkException e) {
            return e.condition();
        }
    }

    private static String shown(Session session, String expression) {
        String record = session.show(query(session, expression), 1, 0, true, new Job());
        return record.substring(record.indexOf('|') + 1).strip();
    }

    private static Relation query(Session session, String expression) {
        return session.run(SqlParser.statement("SELECT " + expression + " AS value"), new Job());
    }
}
