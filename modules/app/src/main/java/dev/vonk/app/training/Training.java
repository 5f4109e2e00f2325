package dev.vonk.app.training;

import dev.vonk.app.Main;
import dev.vonk.app.system.WarmUp;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.Names;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.libraries.environment.Programs;
import dev.vonk.libraries.workspace.Workspace;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/// The run from which the launcher makes the JDK's ahead-of-time cache. It does what users do in their first
/// second, and fails if any of that does.
public final class Training {
    private static final String EVENTS = """
            SELECT id, id % 100 AS place, concat('kind ', id % 7) AS kind, CAST(id % 999 AS DECIMAL(12, 2)) AS amount,
                date_add(DATE '2024-01-01', CAST(id % 365 AS INT)) AS day, id / 7 AS weight
            FROM range(50000)""";
    private static final String PLACES = "SELECT id, concat('place ', id) AS name, id % 2 AS part FROM range(100)";

    private Training() {}

    /// Takes `sql` or `server`, and an empty folder to work in.
    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        // A run that hangs must not hang the launcher.
        CompletableFuture.delayedExecutor(6, TimeUnit.MINUTES)
                .execute(() -> Runtime.getRuntime().halt(1));
        WarmUp.start();
        Path events = Path.of(arguments[1], "events");
        Path places = Path.of(arguments[1], "places");
        String logs = Path.of(arguments[1], "logs").toString();
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            write(engine.newSession(), EVENTS, "parquet", events, List.of());
            write(engine.newSession(), PLACES, "parquet", places, List.of("part"));
            exerciseDelta(engine.newSession(), Path.of(arguments[1], "delta"));
            exerciseText(engine.newSession(), Path.of(arguments[1]));
        }
        if (arguments[0].equals("server")) {
            ServerTraining.run(events, logs);
            expect(0, "submit", "--help");
        }
        exerciseWorkspace(Path.of(arguments[1]));
        String script =
                view("events", events) + view("places", places) + Programs.source(Training.class, "queries.sql");
        for (String format : List.of("table", "csv", "json")) {
            expect(0, "sql", "--memory", "1g", "--conf", "spark.eventLog.enabled=false", "--format", format, script);
        }
        expect(0, "sql", "SELECT current_timestamp()");
        // Only this run listens, and it ends before the log would be written, as a short one does.
        expect(1, "sql", "--conf", "spark.eventLog.dir=" + logs, "SELECT missing");
        System.exit(0);
    }

    private static void exerciseWorkspace(Path folder) throws IOException {
        Files.writeString(folder.resolve(Workspace.FILE), """
                # A comment.
                format = 1
                runtime = "1.1"

                [settings]
                spark.sql.shuffle.partitions = 8
                "spark.sql.caseSensitive" = false

                [libraries]
                python = ['requests>=2', "mine-1-py3-none-any.whl"]
                java = [
                  "example:driver:1",
                ]
                """);
        Settings settings = Workspace.sessionSettings(Optional.of(Workspace.read(folder)), Map.of(), _ -> {});
        try (Engine engine = new Engine(settings)) {
            Session session = engine.newSession();
            var _ = session.collect(session.run(session.parse("SELECT 1"), new Job()), new Job());
        }
    }

    private static void write(Session session, String query, String format, Path folder, List<String> partitionBy) {
        Relation rows = (Relation) SqlParser.statement(query);
        var _ = session.run(
                new Command.Write(
                        rows, format, folder.toString(), Command.SaveMode.ERROR_IF_EXISTS, partitionBy, Map.of()),
                new Job());
    }

    /// The table is moved, so that it is opened anew and from its checkpoint.
    private static void exerciseDelta(Session session, Path folder) throws IOException {
        Path moved = folder.resolveSibling("moved");
        session.set(Setting.WAREHOUSE.key(), folder.toString());
        for (String command : List.of(
                "CREATE TABLE t (id BIGINT NOT NULL, name STRING, part INT) TBLPROPERTIES ('delta.checkpointInterval' = '2')",
                "INSERT INTO t " + PLACES,
                "INSERT INTO t VALUES (1, 'one', 1)",
                "INSERT INTO t VALUES (2, 'two', 0)")) {
            var _ = session.run(session.parse(command), new Job());
        }
        Files.move(folder.resolve("t"), moved);
        var _ = session.collect(
                new Relation.Filter(
                        new Relation.Read("delta", List.of(moved.toString()), Map.of(), null),
                        SqlParser.expression("id = 1")),
                new Job());
    }

    private static void exerciseText(Session session, Path folder) {
        Map<String, String> options = Map.of("header", "true", "inferSchema", "true");
        for (String format : List.of("csv", "json")) {
            String path = folder.resolve(format).toString();
            Relation rows = (Relation) SqlParser.statement(EVENTS);
            var _ = session.run(
                    new Command.Write(rows, format, path, Command.SaveMode.ERROR_IF_EXISTS, List.of(), options),
                    new Job());
            var _ = session.collect(new Relation.Read(format, List.of(path), options, null), new Job());
        }
    }

    private static String view(String name, Path folder) {
        return "CREATE TEMPORARY VIEW " + name + " AS SELECT * FROM parquet." + Names.quote(folder.toString()) + ";\n";
    }

    private static void expect(int exitCode, String... arguments) throws InterruptedException, ExecutionException {
        if (Main.run(arguments) != exitCode) {
            throw new IllegalStateException("Unexpected exit code from: vonk " + String.join(" ", arguments));
        }
    }
}
