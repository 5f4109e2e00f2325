package dev.vonk.libraries.environment;

import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// One language's own resolver and installer, run with the user's configuration of it.
sealed interface Installer permits PythonInstaller, JavaInstaller, RInstaller {
    VonkRuntime runtime();

    /// What else than the runtime and the requirements decides a resolution.
    String platform();

    /// Finds versions for all that `wanted` needs. Those in `kept` must not change.
    List<String> resolve(List<Requirement> wanted, List<String> kept);

    /// The folders or jars that hold exactly these packages and the files among `wanted`.
    List<Path> install(List<Requirement> wanted, List<String> packages);

    /// Locked versions stay if they can, so that one new library does not upgrade the others.
    default Resolution resolveAgain(Libraries libraries) {
        List<String> inputs = inputs(libraries.wanted());
        List<String> kept = libraries.locked().packages();
        try {
            return new Resolution(inputs, resolve(libraries.wanted(), kept));
        } catch (VonkException e) {
            if (kept.isEmpty() || !e.condition().equals(Environment.CONFLICT)) {
                throw e;
            }
            return new Resolution(inputs, resolve(libraries.wanted(), List.of()));
        }
    }

    /// Where the lock does not fit, as under `--runtime`, the outcome is kept in the cache and not in the
    /// workspace.
    default List<Path> installed(Libraries libraries) {
        if (libraries.wanted().isEmpty()) {
            return List.of();
        }
        List<String> inputs = inputs(libraries.wanted());
        List<String> packages = inputs.equals(libraries.locked().inputs())
                ? libraries.locked().packages()
                : Store.lines(
                        List.of(inputs, libraries.locked().packages()),
                        () -> resolveAgain(libraries).packages());
        return install(libraries.wanted(), packages);
    }

    default List<String> inputs(List<Requirement> wanted) {
        List<String> inputs = new ArrayList<>(List.of("runtime " + runtime().name(), platform()));
        for (Requirement each : wanted) {
            if (!each.isFile()) {
                inputs.add(each.text());
            } else if (each.language() != Language.JAVA) {
                inputs.add(Store.fingerprint(each.existingFile()));
            }
        }
        return inputs;
    }

    /// Names the folder for these packages.
    default List<Object> folderKey(List<Requirement> wanted, List<String> packages) {
        return List.of(
                platform(),
                packages,
                wanted.stream()
                        .filter(Requirement::isFile)
                        .map(file -> Store.fingerprint(file.existingFile()))
                        .toList());
    }
}
