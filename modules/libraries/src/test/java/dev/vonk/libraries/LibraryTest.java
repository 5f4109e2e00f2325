package dev.vonk.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
    private static final Library TOP =
            new Library("the top", List.of("example:top:1"), List.of("example:unwanted"), "dev.vonk.libraries.bridge");

    @TempDir
    Path home;

    @BeforeEach
    void fillMirror() throws Exception {
        publish("top", needs("base", "compile") + needs("unwanted", "compile") + needs("tool", "test"));
        publish("base", "");
    }

    @Test
    void fetchesThroughTheUsersMirrorAndThenWorksOffline() throws IOException {
        List<Path> jars = repositories(false).resolve(TOP);
        assertThat(jars)
                .containsExactly(
                        home.resolve("repository/example/top/1/top-1.jar"),
                        home.resolve("repository/example/base/1/base-1.jar"));
        assertThat(repositories(true).resolve(TOP)).isEqualTo(jars);
    }

    @Test
    void saysWhatIsMissingWhenOffline() {
        assertThatThrownBy(() -> repositories(true).resolve(TOP))
                .hasMessageContainingAll("LIBRARY_NOT_AVAILABLE", "the top", "offline", "example:top:1");
    }

    @Test
    void refusesADamagedDownload() throws IOException {
        Files.writeString(home.resolve("mirror/example/base/1/base-1.jar"), "changed");
        assertThatThrownBy(() -> repositories(false).resolve(TOP))
                .hasMessageContainingAll("LIBRARY_NOT_AVAILABLE", "Checksum");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aBridgeSeesItsJarsAndVonkButNotTheClassPath() throws Exception {
        Path jar = Path.of(Nullable.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (IsolatedLoader loader = new IsolatedLoader(TOP, List.of(jar))) {
            var sees = (Predicate<String>)
                    loader.loadClass(TOP.bridge() + ".Probe").getConstructor().newInstance();
            assertThat(sees)
                    .accepts(Nullable.class.getName(), Library.class.getName())
                    .rejects(Test.class.getName());
            assertThat(loader.loadClass(Nullable.class.getName())).isNotSameAs(Nullable.class);
            assertThat(loader.loadClass(Library.class.getName())).isSameAs(Library.class);
        }
    }

    private MavenRepositories repositories(boolean offline) throws IOException {
        return new MavenRepositories(Files.writeString(
                home.resolve("settings.xml"),
                "<settings><offline>" + offline + "</offline><mirrors><mirror><id>ours</id><mirrorOf>*</mirrorOf><url>"
                        + home.resolve("mirror").toUri() + "</url></mirror></mirrors></settings>"));
    }

    private static String coordinates(String name) {
        return "<groupId>example</groupId><artifactId>" + name + "</artifactId><version>1</version>";
    }

    private static String needs(String name, String scope) {
        return "<dependency>" + coordinates(name) + "<scope>" + scope + "</scope></dependency>";
    }

    private void publish(String name, String dependencies) throws Exception {
        Path folder = Files.createDirectories(home.resolve("mirror/example/" + name + "/1"));
        String pom = "<project><modelVersion>4.0.0</modelVersion>" + coordinates(name) + "<dependencies>" + dependencies
                + "</dependencies></project>";
        for (String kind : List.of("pom", "jar")) {
            Path file = Files.writeString(folder.resolve(name + "-1." + kind), pom);
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(file));
            Files.writeString(Path.of(file + ".sha1"), HexFormat.of().formatHex(digest));
        }
    }
}
