package dev.vonk.engine.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.sql.SparkSession;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// What a file of SQL with Spark's answers cannot show.
class ProceduralTest {
    @Property(tries = 100, seed = "1")
    void anyTextStaysAValueInAQueryAndInAView(
            @ForAll
                    @StringLength(max = 12)
                    @Chars({'\'', '"', '`', '\\', '-', ';', '?', ':', '$', '{', '}', '\n', '%', 'u', '0', 'é'})
                    String text) {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            Session session = engine.newSession();
            List<Expr> arguments = List.of(new Expr.Literal(StringType.STRING, Bytes.of(text)));
            assertThat(value(session, session.parse(Unparsed.of("SELECT ?"), Map.of(), arguments)))
                    .isEqualTo(text);
            session.run(
                    session.parse(Unparsed.of("CREATE TEMPORARY VIEW v AS SELECT ? AS t"), Map.of(), arguments),
                    new Job());
            assertThat(value(session, "SELECT t FROM v")).isEqualTo(text);
        }
    }

    @Test
    void javaApiTakesArguments() {
        try (SparkSession spark = SparkSession.builder().create()) {
            assertThat(spark.sql("SELECT :n + 1", Map.of("n", 2)).first().getInt(0))
                    .isEqualTo(3);
            assertThat(spark.sql("SELECT nvl(?, ?)", new Object[] {null, "it's"})
                            .first()
                            .getString(0))
                    .isEqualTo("it's");
        }
    }

    @Test
    void storedFunctionServesALaterEngine(@TempDir Path warehouse) {
        Settings settings = Settings.DEFAULTS.with(Setting.WAREHOUSE.key(), warehouse.toString());
        try (Engine engine = new Engine(settings.with(Setting.ANSI.key(), "false"))) {
            run(engine.newSession(), "CREATE FUNCTION part(n INT, whole INT DEFAULT 0) RETURN nvl(n / whole, -1)");
        }
        try (Engine engine = new Engine(settings)) {
            Session session = engine.newSession();
            assertThat(value(session, "SELECT part(1) || ' ' || part(whole => 4, n => 1)"))
                    .isEqualTo("-1.0 0.25");
            assertThat(value(session, "DESCRIBE FUNCTION part")).isEqualTo("Function: spark_catalog.default.part");
        }
    }

    @Test
    @Timeout(60)
    void endlessScriptIsCancelledPastItsHandler() {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            Session session = engine.newSession();
            run(session, "DECLARE rounds = 0L");
            Job job = new Job();
            Statement script = session.parse("""
                    BEGIN
                      DECLARE mine = 1;
                      DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
                      LOOP SET rounds = rounds + 1; END LOOP;
                    END""");
            CompletableFuture<?> running = CompletableFuture.runAsync(() -> session.run(script, job));
            while (value(session, "SELECT rounds").equals("0")) {
                assertThat(running).isNotDone();
            }
            assertThatThrownBy(() -> run(session, "SELECT mine")).hasMessageContaining("UNRESOLVED_COLUMN");
            job.cancel();
            assertThatThrownBy(running::join).hasMessageContaining("OPERATION_CANCELED");
        }
    }

    @Test
    void negativeValueAfterAMinusBeginsNoComment() {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            Session session = engine.newSession();
            run(session, "EXECUTE IMMEDIATE 'CREATE TEMPORARY VIEW v AS SELECT 1 -? AS n' USING -1");
            assertThat(value(session, "SELECT n FROM v")).isEqualTo("2");
        }
    }

    @Test
    void outerExitHandlerEndsOnlyTheInnerHandlerThatFailed() {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            assertThat(value(engine.newSession(), """
                    BEGIN
                      DECLARE EXIT HANDLER FOR UNRESOLVED_COLUMN SELECT 'outer';
                      BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SELECT nothing; SELECT 1 / 0; END;
                      SELECT 'went on';
                    END""")).isEqualTo("went on");
        }
    }

    @Test
    void handlerDoesNotHideWhatVonkLacks() {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            Session session = engine.newSession();
            String script =
                    "BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION SELECT 1; IF %s THEN SET ROLE admin; END IF; SELECT 2; END";
            assertThat(value(session, script.formatted(false))).isEqualTo("2");
            assertThatThrownBy(() -> run(session, script.formatted(true))).hasMessageContaining("SET ROLE");
        }
    }

    private static void run(Session session, String sql) {
        session.run(session.parse(sql), new Job());
    }

    private static String value(Session session, String sql) {
        return value(session, session.parse(sql));
    }

    private static String value(Session session, Statement statement) {
        try (Result result = session.execute(session.run(statement, new Job()), new Job())) {
            return String.valueOf(
                    Values.get(result.schema().types().getFirst(), result.next().column(0), 0));
        }
    }
}
