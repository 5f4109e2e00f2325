package dev.vonk.libraries.workspace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.VonkRuntime;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Language;
import dev.vonk.libraries.environment.Requirement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest {
    private static final String BY_HAND = """
            # Ours.
            format   = 1
            runtime  = "1.1"   # until the audit

            [settings]
            spark.sql.shuffle.partitions = 0x10  # few
            'spark.app.name' = 'Zürich'

            [libraries]
            java = [
                'old.jar',   # legacy
                # The driver.
                "kept.jar",
            ]
            # The end.
            """;

    private final List<String> reported = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void editsChangeNothingElse(boolean fromWindows) throws IOException {
        String text = fromWindows ? "\uFEFF" + BY_HAND.replace("\n", "\r\n") : BY_HAND;
        Path real = Files.writeString(folder.resolve("shared.toml"), text);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(file(), real);
        Files.createFile(folder.resolve("old.jar"));
        Files.createFile(folder.resolve("kept.jar"));

        editor().use(VonkRuntime.named("2.0"));
        text = text.replace("\"1.1\"", "\"2.0\"");
        assertThat(Files.readString(real)).isEqualTo(text);
        editor().remove(List.of("old.jar"));
        editor().add(List.of(jar("new \"one\".jar")));
        assertThat(Files.readString(real))
                .isEqualTo(text.replaceAll(" *'old.jar.*\r?\n", "")
                        .replaceAll("(\"kept.jar\",)(\r?\n)", "$1$2    \"new \\\\\"one\\\\\".jar\",$2"));
        assertThat(file()).isSymbolicLink();
        assertThat(Files.getPosixFilePermissions(real)).hasSize(2);
        Settings settings = settings(Map.of());
        assertThat(settings.get(Setting.SHUFFLE_PARTITIONS)).isEqualTo(16);
        assertThat(settings.lookUp("spark.app.name")).contains("Zürich");
        assertThat(Environment.of(settings).jars())
                .containsExactly(folder.resolve("kept.jar"), folder.resolve("new \"one\".jar"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "# Nothing yet", "[settings]\na = 1", "libraries = { java = [] }\n", "libraries.r = []"})
    void keysThatAreAddedLandInTheirOwnTable(String text) throws IOException {
        Files.writeString(file(), text);
        editor().use(VonkRuntime.named("1.0"));
        editor().add(List.of(jar("a.jar")));
        Workspace workspace = Workspace.read(folder);
        assertThat(workspace.runtime().name()).isEqualTo("1.0");
        assertThat(workspace.libraries(Language.JAVA).wanted()).containsExactly(jar("a.jar"));
        assertThat(Files.readString(file())).contains("format = 1");
    }

    @Test
    void editorsAtTheSameTimeLoseNothing() {
        IntStream.range(0, 8).parallel().forEach(number -> editor().add(List.of(jar(number + ".jar"))));
        assertThat(Workspace.read(folder).libraries(Language.JAVA).wanted()).hasSize(8);
    }

    @Test
    void aChangeThatFailsWritesNothing() {
        Requirement missing = Requirement.parse("missing.jar").from(folder);
        assertThatThrownBy(() -> editor().add(List.of(missing))).hasMessageContaining("missing.jar");
        assertThatThrownBy(() -> editor().remove(List.of("a:b:1"))).hasMessageContaining("LIBRARY_NOT_FOUND");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theCommandLineComesFirstThenTheWorkspaceThenItsRuntime() throws IOException {
        Files.writeString(file(), """
                runtime = 1.0
                warehouse = "data/../tables"
                [settings]
                spark.sql.caseSensitive = true
                spark.sql.legacy.bangEqualsNot = false
                spark.sql.binaryOutputStyle = "HEX"
                """);
        Settings settings = settings(Map.of("spark.sql.caseSensitive", "false"));
        assertThat(List.of(Setting.CASE_SENSITIVE, Setting.BANG_IS_NOT, Setting.ANSI))
                .noneMatch(settings::get);
        assertThat(settings.get(Setting.DEFAULT_FORMAT)).isEqualTo("parquet");
        assertThat(settings.get(Setting.WAREHOUSE))
                .isEqualTo(folder.resolve("tables").toString());
        assertThat(settings.isExplicit(Setting.BINARY_STYLE)).isFalse();
        assertThat(reported).singleElement().asString().contains("spark.sql.binaryOutputStyle", "not applied");
        assertThat(settings(Map.of(Setting.RUNTIME.key(), "2.0")).isExplicit(Setting.BINARY_STYLE))
                .isTrue();
    }

    @Test
    void everyDefaultOfARuntimeIsOneThatTheEngineHonours() {
        for (VonkRuntime runtime : VonkRuntime.ALL) {
            runtime.spark().defaults().forEach((key, value) -> {
                assertThat(Settings.DEFAULTS.with(key, value).lookUp(key)).contains(value);
                assertThat(Settings.DEFAULTS.lookUp(key).orElse("")).as(key).isNotEqualTo(value);
            });
        }
    }

    @Test
    void theNearestFolderCounts() throws IOException {
        Path inner = Files.createDirectories(folder.resolve("a/b"));
        Files.createFile(file());
        assertThat(Workspace.find(inner)).contains(folder);
        Files.createFile(folder.resolve("a/vonk.toml"));
        assertThat(Workspace.find(inner)).contains(folder.resolve("a"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format = 2                                   | its format is 2
            runtime = '9'                                | no runtime '9'
            runtme = '1.0'                               | 'runtme' is none of
            settings = 1                                 | must be a table
            settings.password = hunter2                  | line 1
            settings = {a.b = 1, 'a.b' = 2}              | given twice
            settings.spark.sql.ansi.enabled = 'perhaps'  | spark.sql.ansi.enabled
            settings.spark.vonk.runtime = '1.0'          | Use `runtime`
            libraries.python = 'requests'                | list of strings
            libraries.python = ['--index-url=x']         | not a library for Python
            libraries.python = ['a @ https://u:hunter2@h/a.whl'] | given as a URL
            libraries.java = ['a:b']                     | not a library for Java
            """)
    void aFaultNamesTheFileAndTheCause(String text, String cause) throws IOException {
        Files.writeString(file(), text);
        assertThatThrownBy(() -> settings(Map.of()))
                .hasMessageContainingAll(file().toString(), cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anotherEncodingIsNamed() throws IOException {
        Files.writeString(file(), BY_HAND, UTF_16);
        assertThatThrownBy(() -> Workspace.read(folder)).hasMessageContaining("not UTF-8");
    }

    @Test
    void aListOfPackagesIsSplitBetweenLibrariesOnly() {
        assertThat(Requirement.parseAll(
                        "Ruamel.Yaml[a,b]>=1, <2,g:a:[1,2),r:glue==1.8, d/my_lib-1-py3-none-any.whl,x_1.0.tar.gz,"))
                .extracting(each -> each.language() + " " + each.name())
                .containsExactly("PYTHON ruamel-yaml", "JAVA g:a", "R glue", "PYTHON my-lib", "R x");
    }

    private Path file() {
        return folder.resolve(Workspace.FILE);
    }

    private WorkspaceEditor editor() {
        return new WorkspaceEditor(folder, Map.of(), reported::add);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3a://lake/a.jar", "hdfs:/a.jar", "https://me:hush@example.org/a.jar?key=hush"})
    void aRemoteJarIsRefusedByName(String jar) {
        Environment environment = Environment.of(new Settings(Map.of("spark.jars", "local.jar," + jar)));
        assertThatThrownBy(environment::jars)
                .hasMessageContainingAll("UNSUPPORTED_FEATURE", "/a.jar of spark.jars")
                .hasMessageNotContaining("hush");
    }

    private Settings settings(Map<String, String> given) {
        return Workspace.sessionSettings(Optional.of(Workspace.read(folder)), given, reported::add);
    }

    private Requirement jar(String name) {
        try {
            return Requirement.parse(Files.writeString(folder.resolve(name), "").toString());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
