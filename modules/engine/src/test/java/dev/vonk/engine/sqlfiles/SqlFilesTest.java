package dev.vonk.engine.sqlfiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs every SQL file in every configuration, each in a session of its own. `-Dsql.files=GLOB` picks files,
/// `-Dsql.configurations=REGEX` configurations, and `-Dsql.master=CLUSTER` where they run.
class SqlFilesTest {
    private static final Path FILES = Path.of("src/test/resources/sql");
    private static final Pattern WRITE =
            Pattern.compile("WRITE (\\w+)(?: PARTITIONED BY \\(([^)]*)\\))? AS\\s(.*)", Pattern.DOTALL);
    /// A file without these is not run again for each join strategy.
    private static final Pattern JOINS = Pattern.compile(" (JOIN|EXISTS|INTERSECT|EXCEPT|LATERAL) |IN \\(SELECT");

    private static final int SECONDS_BEFORE_CANCELLING = 60;
    private static final int LINES_SHOWN = 30;

    /// The settings under which the expected results were recorded.
    private static final Settings RECORDED = Settings.DEFAULTS
            .with(Setting.TIME_ZONE.key(), "UTC")
            .with(Setting.PARALLELISM.key(), "2")
            .with(Setting.DEFAULT_FORMAT.key(), "parquet");

    /// A cluster needs the module `cluster` on the class path.
    private static final String MASTER = System.getProperty("sql.master", "local[*]");

    /// Keeps the cluster's application going from one file to the next.
    private static Engine holder;

    @BeforeAll
    static void startCluster() {
        holder = new Engine(RECORDED.with("spark.master", MASTER));
    }

    @AfterAll
    static void stopCluster() {
        holder.close();
    }

    private enum Configuration {
        DEFAULTS(RECORDED),
        NO_OPTIMIZER(RECORDED.with(Setting.OPTIMIZER.key(), "false")),
        NO_ENHANCEMENTS(RECORDED.with(Setting.ENHANCEMENTS.key(), "false")),
        TINY_BATCHES(RECORDED.with(Setting.BATCH_SIZE.key(), "3")),
        FORCED_SPILL(RECORDED.with(Setting.FORCE_SPILL.key(), "true")),
        EXCHANGES_ON_DISK(RECORDED.with(Setting.EXCHANGES_ON_DISK.key(), "true")),
        BROADCAST_JOINS(RECORDED.with(Setting.JOIN_STRATEGY.key(), "BROADCAST")),
        MERGE_JOINS(RECORDED.with(Setting.JOIN_STRATEGY.key(), "MERGE").with(Setting.BATCH_SIZE.key(), "7")),
        SHUFFLED_HASH_JOINS(RECORDED.with(Setting.JOIN_STRATEGY.key(), "SHUFFLE_HASH")
                .with(Setting.EXCHANGES_ON_DISK.key(), "true")),
        CARTESIAN_JOINS(RECORDED.with(Setting.JOIN_STRATEGY.key(), "SHUFFLE_REPLICATE_NL"));

        @SuppressWarnings("ImmutableEnumChecker") // Settings copies its map.
        private final Settings settings;

        Configuration(Settings settings) {
            this.settings = settings;
        }
    }

    @TestFactory
    List<DynamicTest> files(@TempDir Path temporary) throws IOException {
        List<Path> files = new ArrayList<>();
        try (var listing = Files.newDirectoryStream(FILES, System.getProperty("sql.files", "*") + ".sql")) {
            listing.forEach(files::add);
        }
        assertThat(files).as("SQL files").isNotEmpty();
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : files.stream().sorted().toList()) {
            for (Configuration configuration : Configuration.values()) {
                if (!configuration.name().matches(System.getProperty("sql.configurations", ".*"))
                        || (configuration.settings.isExplicit(Setting.JOIN_STRATEGY)
                                && !JOINS.matcher(Files.readString(file)).find())) {
                    continue;
                }
                tests.add(DynamicTest.dynamicTest(
                        file.getFileName() + " " + configuration,
                        () -> run(file, configuration, Files.createTempDirectory(temporary, "tables"))));
            }
        }
        return tests;
    }

    /// Goes on after a failure, so that one run shows all of them.
    private static void run(Path file, Configuration configuration, Path folder) throws IOException {
        List<String> failures = new ArrayList<>();
        Settings settings = file.getFileName().toString().startsWith("spark35")
                ? configuration.settings.with(Setting.RUNTIME.key(), "1.0")
                : configuration.settings;
        try (Engine engine = new Engine(settings.with("spark.master", MASTER)
                .with(Setting.WAREHOUSE.key(), folder.resolve("warehouse").toString()))) {
            Session session = engine.newSession();
            for (SqlCase test : SqlCase.parse(Files.readAllLines(file))) {
                List<String> actual;
                String detail = "";
                try {
                    actual = outcome(session, test.sql().replace("${folder}", folder.toString()), folder);
                } catch (RuntimeException e) {
                    VonkException error = VonkException.from(e);
                    actual = List.of(SqlCase.ERROR + error.condition());
                    detail = " " + error.reason() + causeOf(error);
                }
                if (!test.accepts(actual)) {
                    failures.add("%s:%d %s%n%s%nexpected:%n%s%nbut got:%n%s%s%n"
                            .formatted(
                                    file.getFileName(),
                                    test.line(),
                                    configuration,
                                    test.sql(),
                                    shown(test.expected()),
                                    shown(actual),
                                    detail));
                }
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError("Unlike Spark:\n" + String.join("\n", failures));
        }
    }

    private static List<String> outcome(Session session, String sql, Path folder) {
        Job job = new Job();
        CompletableFuture.delayedExecutor(SECONDS_BEFORE_CANCELLING, TimeUnit.SECONDS)
                .execute(job::cancel);
        Matcher write = WRITE.matcher(sql);
        if (write.matches()) {
            String path = folder.resolve(write.group(1)).toString();
            List<String> partitionBy =
                    write.group(2) == null ? List.of() : List.of(write.group(2).split(", *"));
            Relation query = (Relation) SqlParser.statement(write.group(3));
            session.run(
                    new Command.Write(query, "parquet", path, Command.SaveMode.ERROR_IF_EXISTS, partitionBy, Map.of()),
                    job);
            Relation files = new Relation.Read("parquet", List.of(path), Map.of(), null);
            session.run(new Command.CreateTemporaryView(write.group(1), files, true), job);
            return List.of();
        }
        Relation relation = session.run(session.parse(sql), job);
        if (Stream.of("CREATE", "DROP", "SET", "RESET", "INSERT", "ALTER", "USE", "TRUNCATE", "DECLARE")
                .anyMatch(sql::startsWith)) {
            return List.of();
        }
        try (Result result = session.execute(relation, job)) {
            return ResultText.lines(result, Mode.of(session.settings()));
        }
    }

    private static String shown(List<String> lines) {
        return String.join("\n", lines.subList(0, Math.min(lines.size(), LINES_SHOWN)));
    }

    private static String causeOf(VonkException error) {
        return Stream.ofNullable(error.getCause())
                .flatMap(cause -> Arrays.stream(cause.getStackTrace()).limit(6))
                .map(frame -> "\n    at " + frame)
                .collect(Collectors.joining());
    }
}
