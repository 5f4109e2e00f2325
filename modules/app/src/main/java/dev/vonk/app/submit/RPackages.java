package dev.vonk.app.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.UserFolders;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/// Installs the packages of `r/`, which a jar carries, in Vonk's cache. The user's own libraries stay as they are.
final class RPackages {
    /// Under the folder that [#installedFor] returns.
    static final String LIBRARY = "R/lib";

    private static final List<String> PARTS = List.of(
            "vonk/DESCRIPTION", "vonk/NAMESPACE", "vonk/R", "SparkR/DESCRIPTION", "SparkR/NAMESPACE", "SparkR/R");

    private RPackages() {}

    /// `libraries` may be where `arrow` is.
    static Path installedFor(String program, List<Path> libraries) throws IOException, InterruptedException {
        SortedMap<String, String> sources = sources();
        Path home = UserFolders.cache()
                .resolve("r")
                .resolve(UUID.nameUUIDFromBytes((program + sources).getBytes(UTF_8))
                        .toString());
        if (Files.isDirectory(home)) {
            return home;
        }
        Path draft = Files.createTempDirectory(Files.createDirectories(home.resolveSibling("drafts")), "");
        try {
            for (Map.Entry<String, String> source : sources.entrySet()) {
                Path file = draft.resolve(source.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, source.getValue());
            }
            Files.createDirectories(draft.resolve("home").resolve(LIBRARY));
            install(program, libraries, draft);
            Files.move(draft.resolve("home"), home, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // Another job may have installed the same meanwhile.
            if (!Files.isDirectory(home)) {
                throw e;
            }
        } finally {
            try (Stream<Path> files = Files.walk(draft)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        return home;
    }

    static VonkException cannotStart(String program, IOException cause) {
        return VonkException.execution(
                "CANNOT_START_R",
                "Vonk cannot run " + program + ". Install R 4.3 or later, or name your Rscript in spark.r.command.",
                cause);
    }

    private static void install(String program, List<Path> libraries, Path draft)
            throws IOException, InterruptedException {
        Path script = draft.resolve("install.R");
        try (InputStream source = Objects.requireNonNull(RPackages.class.getResourceAsStream("install.R"))) {
            Files.copy(source, script);
        }
        List<String> command = new ArrayList<>(List.of(program, script.toString(), draft.toString()));
        libraries.forEach(library -> command.add(library.toString()));
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw cannotStart(program, e);
        }
        process.getOutputStream().close();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw VonkException.execution(
                    "CANNOT_START_R", "Vonk cannot install its R package with " + program + ":\n" + said.strip(), null);
        }
    }

    private static SortedMap<String, String> sources() throws IOException {
        String marker = Objects.requireNonNull(RPackages.class.getResource("/SparkR/DESCRIPTION"))
                .toString();
        Path location = Path.of(URI.create(marker.replaceAll("^jar:|!?/SparkR/DESCRIPTION$", "")));
        if (Files.isDirectory(location)) {
            return sourcesUnder(location);
        }
        try (FileSystem jar = FileSystems.newFileSystem(location)) {
            return sourcesUnder(jar.getPath("/"));
        }
    }

    private static SortedMap<String, String> sourcesUnder(Path root) throws IOException {
        SortedMap<String, String> sources = new TreeMap<>();
        for (String part : PARTS) {
            try (Stream<Path> files = Files.walk(root.resolve(part))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return sources;
    }
}
