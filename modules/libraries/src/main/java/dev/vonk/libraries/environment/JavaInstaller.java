package dev.vonk.libraries.environment;

import dev.vonk.data.VonkRuntime;
import dev.vonk.libraries.Library;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Resolves coordinates as Maven does, into the local repository. Jars that are given as files stay where they are.
///
/// @param excluded dependencies to leave out, each as `group:artifact`
record JavaInstaller(VonkRuntime runtime, List<String> excluded) implements Installer {
    /// The job's client brings these, as under spark-submit.
    private static final List<String> PROVIDED = List.of("org.apache.spark:*", "org.scala-lang:scala-library");

    /// Jobs add these to Spark for what Vonk does itself.
    private static final String BUILT_IN = "(io\\.delta:delta-(spark|core)|org\\.apache\\.spark:spark-avro)_.*";

    @Override
    public String platform() {
        return excluded.isEmpty() ? "any platform" : "without " + String.join(", ", excluded);
    }

    /// Maven picks the same versions each time, except from a range.
    @Override
    public List<String> resolve(List<Requirement> wanted, List<String> kept) {
        List<String> coordinates = wanted.stream()
                .filter(each -> !each.isFile() && !each.text().matches(BUILT_IN))
                .map(Requirement::text)
                .toList();
        return coordinates.isEmpty()
                ? List.of()
                : library(
                                coordinates,
                                Stream.concat(PROVIDED.stream(), excluded.stream())
                                        .toList())
                        .resolvedArtifacts();
    }

    @Override
    public List<Path> install(List<Requirement> wanted, List<String> packages) {
        List<Path> files = wanted.stream()
                .filter(Requirement::isFile)
                .map(Requirement::existingFile)
                .toList();
        List<Path> fetched = packages.isEmpty()
                ? List.of()
                : library(packages, List.of("*:*")).jars();
        return Stream.concat(files.stream(), fetched.stream()).toList();
    }

    private static Library library(List<String> coordinates, List<String> exclusions) {
        return new Library(String.join(", ", coordinates), coordinates, exclusions, "");
    }
}
