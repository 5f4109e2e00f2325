package dev.vonk.app.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.app.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Submits jars that are built against the Java API.
class JarJobTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String JOB = """
            import dev.vonk.sql.*;

            public class Job {
                public static void main(String[] arguments) {
                    if (arguments[0].equals("fail")) {
                        throw new IllegalStateException("no luck");
                    }
                    new Thread(() -> {
                        try (SparkSession spark = SparkSession.builder().master("local[*]").getOrCreate()) {
                            String zone = spark.sql("SELECT current_timezone()").first().getString(0);
                            System.out.println(spark.range(2).map(Helper::twice, Encoders.LONG()).collectAsList() + zone);
                        }
                    }).start();
                }
            }

            class Helper {
                static long twice(long number) {
                    return 2 * number;
                }
            }
            """;

    @TempDir
    static Path folder;

    private record Outcome(int status, String printed) {}

    @BeforeAll
    static void build() throws IOException {
        Path source = Files.writeString(folder.resolve("Job.java"), JOB);
        tool("javac", "-proc:none", "-cp", CLASS_PATH, source.toString());
        tool("jar", "cfe", folder + "/job.jar", "Job", "-C", folder.toString(), "Job.class");
        tool("jar", "cf", folder + "/helper.jar", "-C", folder.toString(), "Helper.class");
    }

    @Test
    void theJobHasTheSettingsAndJarsOfTheCommandLineAndItsThreadsFinish() throws Exception {
        assertThat(submit("--conf", "spark.sql.session.timeZone=Asia/Tokyo", "--jars", "helper.jar", "job.jar", "run"))
                .isEqualTo(new Outcome(0, "[0, 2]Asia/Tokyo\n"));
    }

    @Test
    void theJobsExceptionEndsIt() throws Exception {
        Outcome outcome = submit("--class", "Job", "job.jar", "fail");
        assertThat(outcome.status).isEqualTo(1);
        assertThat(outcome.printed).contains("IllegalStateException: no luck", "Job.main(Job.java:6)");
    }

    @Test
    void aJarWithNoMainClassIsRefused() throws Exception {
        Outcome outcome = submit("helper.jar");
        assertThat(outcome.status).isEqualTo(1);
        assertThat(outcome.printed).contains("helper.jar names no Main-Class", "--class");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static Outcome submit(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Duser.home=" + folder,
                "-cp",
                CLASS_PATH,
                Main.class.getName(),
                "submit"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("HOME", folder.toString());
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), printed);
    }
}
