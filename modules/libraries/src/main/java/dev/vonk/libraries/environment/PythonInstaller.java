package dev.vonk.libraries.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// Installs with pip or uv into a folder, and reads from that folder what they chose.
///
/// While libraries are resolved, empty wheels stand in for the default packages. The resolver then holds libraries to
/// the pinned versions, with no download of them, and all workspaces share one copy.
record PythonInstaller(Python python, VonkRuntime runtime) implements Installer {
    /// What the client needs of the packages that are not pinned. A library's own copy of one comes first.
    private static final List<String> CLIENT_NEEDS =
            List.of("grpcio>=1.76.0", "grpcio-status>=1.76.0", "googleapis-common-protos>=1.71.0", "protobuf>=6.33.0");

    private static final Pattern CLASH = Pattern.compile("ResolutionImpossible|No solution found");
    private static final Pattern MISSING = Pattern.compile("not\\s+found\\s+in\\s+the");

    @Override
    public String platform() {
        return python.platform();
    }

    List<String> pins() {
        return runtime.pins().python(python.minor());
    }

    Path defaults() {
        return Store.folder(List.of(platform(), pins()), folder -> {
            System.err.println("Installing the Python packages of runtime " + runtime.name() + " ("
                    + String.join(", ", pins()) + "). This happens once.");
            run(folder, pins(), List.of(wholePySpark()), List.of(), false);
        });
    }

    @Override
    public List<String> resolve(List<Requirement> wanted, List<String> kept) {
        return Store.inScratch(scratch -> {
            Path folder = Files.createDirectory(scratch.resolve("packages"));
            List<String> standIns =
                    Stream.concat(pins().stream(), Stream.of(wholePySpark())).toList();
            List<String> limits = Stream.concat(CLIENT_NEEDS.stream(), notFromFiles(kept, wanted))
                    .toList();
            run(folder, wanted.stream().map(PythonInstaller::argument).toList(), standIns, limits, false);
            List<String> packages = packagesIn(folder, wanted);
            Store.adopt(folderKey(wanted, packages), folder);
            return packages;
        });
    }

    @Override
    public List<Path> install(List<Requirement> wanted, List<String> packages) {
        if (packages.isEmpty()) {
            return List.of();
        }
        return List.of(Store.folder(folderKey(wanted, packages), folder -> {
            System.err.println("Installing " + String.join(", ", packages) + ".");
            Stream<String> files = wanted.stream().filter(Requirement::isFile).map(PythonInstaller::argument);
            run(folder, Stream.concat(files, notFromFiles(packages, wanted)).toList(), List.of(), List.of(), true);
        }));
    }

    /// Libraries ask for `pyspark`, of which the client is the part that they use.
    private String wholePySpark() {
        return pins().getFirst().replace("-client", "");
    }

    private static String argument(Requirement requirement) {
        return requirement.isFile() ? requirement.existingFile().toString() : requirement.text();
    }

    private static Stream<String> notFromFiles(List<String> packages, List<Requirement> wanted) {
        List<String> files = fileNames(wanted);
        return packages.stream()
                .map(each -> new Requirement(Language.PYTHON, each))
                .filter(each -> !files.contains(each.name()))
                .map(Requirement::text);
    }

    private static List<String> fileNames(List<Requirement> wanted) {
        return wanted.stream()
                .filter(Requirement::isFile)
                .map(Requirement::name)
                .toList();
    }

    private void run(Path folder, List<String> wanted, List<String> standIns, List<String> limits, boolean exactly)
            throws IOException {
        Programs.Outcome outcome = Store.inScratch(scratch -> {
            List<String> command = new ArrayList<>(tool());
            Path constraints = Files.write(scratch.resolve("constraints.txt"), limits);
            command.addAll(List.of(
                    "--target",
                    folder.toString(),
                    "--constraint",
                    constraints.toUri().toString()));
            if (exactly) {
                command.add("--no-deps");
            }
            for (String pin : standIns) {
                command.add(emptyWheel(scratch, pin).toString());
            }
            command.addAll(wanted);
            // Nothing goes among the interpreter's own packages, which is what that option protects.
            Programs.Outcome ran = Programs.run(command, Map.of("PIP_REQUIRE_VIRTUALENV", "false", "NO_COLOR", "1"));
            String ourFiles = " \\(from " + Pattern.quote(scratch.toString()) + "[^)]*\\)|(?m)^Processing .*$";
            return new Programs.Outcome(ran.succeeded(), ran.output().replaceAll(ourFiles, ""));
        });
        if (!outcome.succeeded()) {
            boolean clash = CLASH.matcher(outcome.output()).find()
                    && !MISSING.matcher(outcome.output()).find();
            throw VonkException.execution(
                    clash ? Environment.CONFLICT : Environment.NOT_AVAILABLE,
                    String.join(", ", wanted) + (clash ? " cannot be resolved" : " cannot be installed")
                            + " for Python 3." + python.minor() + " under runtime " + runtime.name() + ", which pins "
                            + String.join(", ", pins()) + ".\n" + outcome.complaint(),
                    null);
        }
        for (String pin : standIns) {
            Store.delete(folder.resolve(stem(pin) + ".dist-info"));
        }
    }

    /// uv is faster, but would pass over a private index that is named to pip alone.
    private List<String> tool() throws IOException {
        List<String> pip = Stream.concat(Stream.of(python.program()), python.pip().stream())
                .toList();
        boolean hasUv = Programs.isOnPath("uv");
        if (hasUv && (python.pip().isEmpty() || !hasOwnIndex(pip))) {
            return List.of("uv", "pip", "install", "--python", python.program(), "--compile-bytecode");
        }
        if (python.pip().isEmpty()) {
            throw VonkException.execution(
                    Environment.NOT_AVAILABLE,
                    "Vonk needs pip or uv to install Python packages, and " + python.program() + " has no pip.",
                    null);
        }
        return with(pip, "install", "--no-user", "--no-input", "--progress-bar=off", "--disable-pip-version-check");
    }

    private static boolean hasOwnIndex(List<String> pip) throws IOException {
        String settings = Programs.run(with(pip, "config", "list"), Map.of()).output();
        return Pattern.compile("\\.(extra-index-url|index-url|no-index|find-links|cert|proxy)=")
                .matcher(settings)
                .find();
    }

    private static List<String> with(List<String> command, String... arguments) {
        return Stream.concat(command.stream(), Stream.of(arguments)).toList();
    }

    private static List<String> packagesIn(Path folder, List<Requirement> wanted) throws IOException {
        List<String> packages = new ArrayList<>();
        try (DirectoryStream<Path> records = Files.newDirectoryStream(folder, "*.dist-info")) {
            for (Path record : records) {
                String stem = String.valueOf(record.getFileName()).replace(".dist-info", "");
                String name = Requirement.pythonName(stem.substring(0, stem.lastIndexOf('-')));
                // By its name alone, a later install would fetch some other package.
                if (Files.exists(record.resolve("direct_url.json"))
                        && !fileNames(wanted).contains(name)) {
                    throw VonkException.unsupported("the dependency " + name + ", which a library names by a URL");
                }
                packages.add(name + "==" + stem.substring(stem.lastIndexOf('-') + 1));
            }
        }
        return packages.stream().sorted().toList();
    }

    private static String stem(String pin) {
        return pin.replace('-', '_').replace("==", "-");
    }

    private static Path emptyWheel(Path folder, String pin) throws IOException {
        Path wheel = folder.resolve(stem(pin) + "-py3-none-any.whl");
        Map<String, String> files = Map.of(
                "METADATA", "Metadata-Version: 2.1\nName: " + pin.replace("==", "\nVersion: ") + "\n",
                "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                "RECORD", "");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(wheel))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(stem(pin) + ".dist-info/" + file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return wheel;
    }
}
