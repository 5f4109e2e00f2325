package dev.vonk.libraries.environment;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The packages that a session's jobs and workers run with: its libraries, and its runtime's defaults. Each method
/// installs what is missing for its language, and nothing before it is called.
public record Environment(Settings settings) {
    static final String CONFLICT = "LIBRARY_CONFLICT";
    static final String NOT_AVAILABLE = "LIBRARY_NOT_AVAILABLE";

    public static Environment of(Settings settings) {
        return new Environment(settings);
    }

    /// The Python that the user names for the job, or else `python3`.
    public String pythonProgram() {
        return Stream.of(
                        settings.values().get("spark.pyspark.driver.python"),
                        settings.values().get("spark.pyspark.python"),
                        System.getenv("PYSPARK_DRIVER_PYTHON"),
                        System.getenv("PYSPARK_PYTHON"))
                .filter(choice -> choice != null && !choice.isEmpty())
                .findFirst()
                .orElse("python3");
    }

    /// Whether a Python that has a client of its own needs nothing more.
    public boolean leavesPythonAsItIs() {
        return !pinsPython() && Libraries.of(Language.PYTHON, settings).wanted().isEmpty();
    }

    public PythonEnvironment python(String program) {
        return python(Python.find(program));
    }

    public PythonEnvironment python(Python python) {
        PythonInstaller installer = new PythonInstaller(python, settings.runtime());
        List<Path> libraries = installer.installed(Libraries.of(Language.PYTHON, settings));
        boolean hasDefaults = !settings.get(Setting.DEFAULT_PYTHON_PACKAGES)
                || (python.hasClient() && (!pinsPython() || python.packages().containsAll(installer.pins())));
        return new PythonEnvironment(
                python.program(), libraries, hasDefaults ? List.of() : List.of(installer.defaults()));
    }

    /// The local files in `spark.jars`, and then the libraries, with `spark.jars.packages` among them.
    public List<Path> jars() {
        List<Path> jars = new ArrayList<>();
        for (String entry : settings.values().getOrDefault("spark.jars", "").split(",", -1)) {
            String jar = entry.strip().replaceFirst("^local:", "file:");
            if (jar.startsWith("file:")) {
                jars.add(Path.of(URI.create(jar.replace(" ", "%20"))));
            } else if (jar.matches("[A-Za-z][\\w+.-]+:/.*")) {
                requireFetchedBySpark(jar);
            } else if (!jar.isEmpty()) {
                jars.add(Path.of(jar).toAbsolutePath());
            }
        }
        jars.addAll(javaLibraries());
        return jars.stream().distinct().toList();
    }

    /// `spark-submit` puts the jars that it fetches on the class path, and leaves their addresses in `spark.jars`.
    private static void requireFetchedBySpark(String jar) {
        if (!Boolean.getBoolean("SPARK_SUBMIT")) {
            String withoutCredentials = jar.replaceAll("(?<=//)[^/]*@|\\?.*", "");
            throw VonkException.unsupported(
                    "loading " + withoutCredentials + " of spark.jars, which is not on this machine,");
        }
    }

    /// The jars that do not come from `spark.jars`.
    public List<Path> javaLibraries() {
        List<Requirement> packages =
                Requirement.parseAll(settings.values().getOrDefault("spark.jars.packages", "")).stream()
                        .map(each -> new Requirement(Language.JAVA, each.text()))
                        .toList();
        Libraries libraries = Libraries.of(Language.JAVA, settings).plus(packages);
        return libraries.wanted().isEmpty() ? List.of() : javaInstaller().installed(libraries);
    }

    public boolean hasRLibraries() {
        return !Libraries.of(Language.R, settings).wanted().isEmpty();
    }

    /// The folders for `R_LIBS`.
    public List<Path> rLibraries(String rscript) {
        RInstaller installer = RInstaller.of(rscript, settings.runtime());
        return Stream.concat(
                        installer.installed(Libraries.of(Language.R, settings)).stream(), installer.defaults().stream())
                .toList();
    }

    /// Installs the libraries, and first resolves them if their lock does not fit.
    public Resolution resolve(Libraries libraries) {
        if (libraries.wanted().isEmpty()) {
            return Resolution.NONE;
        }
        Installer installer = switch (libraries.language()) {
            case PYTHON -> new PythonInstaller(Python.find(pythonProgram()), settings.runtime());
            case JAVA -> javaInstaller();
            case R -> RInstaller.of(settings.get(Setting.R_PROGRAM), settings.runtime());
        };
        Resolution resolution =
                installer.inputs(libraries.wanted()).equals(libraries.locked().inputs())
                        ? libraries.locked()
                        : installer.resolveAgain(libraries);
        var _ = installer.install(libraries.wanted(), resolution.packages());
        return resolution;
    }

    private JavaInstaller javaInstaller() {
        for (String key : List.of("spark.jars.repositories", "spark.jars.ivySettings")) {
            if (settings.values().containsKey(key)) {
                throw VonkException.unsupported("the setting " + key + " (name repositories in ~/.m2/settings.xml)");
            }
        }
        List<String> excluded = Stream.of(settings.values()
                        .getOrDefault("spark.jars.excludes", "")
                        .split(",", -1))
                .map(String::strip)
                .filter(name -> name.contains(":"))
                .toList();
        return new JavaInstaller(settings.runtime(), excluded);
    }

    /// Until a runtime is chosen, by a workspace or by name, the user's own client is left alone.
    private boolean pinsPython() {
        return settings.isExplicit(Setting.RUNTIME) && settings.get(Setting.DEFAULT_PYTHON_PACKAGES);
    }
}
