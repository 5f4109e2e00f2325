package dev.vonk.libraries.environment;

import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Installs with R's `install.packages`, from the repositories in the user's `.Rprofile`: see `install_packages.R`.
record RInstaller(String rscript, String platform, boolean hasArrow, VonkRuntime runtime) implements Installer {
    private static final String DESCRIBE =
            "cat('\\nplatform R', R.version$major, '.', sub('[.].*', '', R.version$minor), "
                    + "' ', R.version$platform, '\\narrow ', nzchar(system.file(package = 'arrow')), '\\n', sep = '')";

    static RInstaller of(String rscript, VonkRuntime runtime) {
        try {
            Programs.Outcome said = Programs.run(List.of(rscript, "--default-packages=NULL", "-e", DESCRIBE), Map.of());
            if (!said.succeeded()) {
                throw new IOException(said.complaint());
            }
            return new RInstaller(
                    rscript,
                    said.marked("platform ").getFirst(),
                    said.marked("arrow ").contains("TRUE"),
                    runtime);
        } catch (IOException e) {
            throw VonkException.execution(
                    "CANNOT_START_R", "Vonk cannot run " + rscript + ". Install R, and put it on the PATH.", e);
        }
    }

    /// R's own `arrow` serves whatever its version, as building one can take half an hour.
    List<Path> defaults() {
        if (hasArrow) {
            return List.of();
        }
        return List.of(Store.folder(List.of(platform, arrow()), folder -> {
            System.err.println("Installing " + arrow() + " for R. This happens once.");
            var _ = run(folder, List.of(arrow()), List.of(), List.of());
        }));
    }

    @Override
    public List<String> resolve(List<Requirement> wanted, List<String> kept) {
        return Store.inScratch(scratch -> {
            Path folder = Files.createDirectory(scratch.resolve("packages"));
            List<String> packages = run(folder, arguments(wanted), kept, defaults());
            Store.adopt(folderKey(wanted, packages), folder);
            return packages;
        });
    }

    @Override
    public List<Path> install(List<Requirement> wanted, List<String> packages) {
        return List.of(Store.folder(folderKey(wanted, packages), folder -> {
            System.err.println("Installing " + String.join(", ", packages) + " for R.");
            List<String> installed = run(folder, arguments(wanted), packages, defaults());
            if (!packages.containsAll(installed)) {
                throw VonkException.execution(
                        Environment.NOT_AVAILABLE,
                        "R installed " + installed + ", and not the locked " + packages + ".",
                        null);
            }
        }));
    }

    private String arrow() {
        return "arrow==" + runtime.pins().rArrow();
    }

    private static List<String> arguments(List<Requirement> wanted) {
        return wanted.stream()
                .map(each -> each.isFile() ? each.existingFile().toString() : each.text())
                .toList();
    }

    private List<String> run(Path folder, List<String> wanted, List<String> kept, List<Path> defaults) {
        Programs.Outcome outcome = Store.inScratch(scratch -> {
            Path script = Files.writeString(
                    scratch.resolve("install.R"), Programs.source(RInstaller.class, "install_packages.R"));
            return Programs.run(
                    List.of(rscript, script.toString()),
                    Map.of(
                            "VONK_R_TARGET", folder.toString(),
                            "VONK_R_WANTED", String.join("\n", wanted),
                            "VONK_R_KEPT", String.join("\n", kept),
                            "VONK_R_PINNED", arrow(),
                            "VONK_R_DEFAULTS",
                                    String.join(
                                            "\n",
                                            defaults.stream()
                                                    .map(Path::toString)
                                                    .toList()),
                            "VONK_R_BUILDS",
                                    Store.path(List.of(platform, "builds")).toString()));
        });
        if (outcome.succeeded()) {
            return outcome.marked("locked ");
        }
        List<String> clashes = outcome.marked("conflict ");
        String what = String.join(", ", wanted) + " cannot be " + (clashes.isEmpty() ? "installed" : "resolved")
                + " for R under runtime " + runtime.name() + ".";
        throw VonkException.execution(
                clashes.isEmpty() ? Environment.NOT_AVAILABLE : Environment.CONFLICT,
                String.join(
                        "\n",
                        Stream.concat(
                                        Stream.of(what),
                                        clashes.isEmpty() ? Stream.of(outcome.complaint()) : clashes.stream())
                                .toList()),
                null);
    }
}
